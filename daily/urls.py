"""These are the daily round's routes. Django answers an impossible date's ValueError with 404."""

from datetime import date

from django.urls import path, register_converter

from . import views
from .families import relatives


class DayConverter:
    regex = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date) -> str:
        return str(value)


class MonthConverter:
    regex = r"[0-9]{4}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(f"{value}-01")

    def to_url(self, value: date) -> str:
        return f"{value:%Y-%m}"


register_converter(DayConverter, "day")
register_converter(MonthConverter, "month")

app_name = "daily"
urlpatterns = [
    path("dagens-runde/", views.day_page, name="today"),
    path("dagens-runde/spil/", views.start, name="start_today"),
    path("dagens-runde/<day:day>/", views.day_page, name="day"),
    path("dagens-runde/<day:day>/spil/", views.start, name="start"),
    path("dagens-runde/<day:day>/bedste-spil/", views.best_line, name="best_line"),
    path("dagens-runde/<day:day>/drop/", views.drop_practice, name="drop_practice"),
    path("dagens-runde/<day:day>/hos/<int:member_id>/", relatives.round_page, name="relative"),
    path("dagens-runde/husk/", views.reminder, name="reminder"),
    path("udfordring/<slug:token>/", views.challenge, name="challenge"),
    path("udfordring/<slug:token>/mosaik.png", views.challenge_picture, name="picture"),
    path("statistik/arkiv/", views.archive_page, name="archive"),
    path("statistik/arkiv/<month:month>/", views.archive_page, name="month"),
]
