from django.urls import path, register_converter

from . import converters
from .views import challenge, days, family

register_converter(converters.DayConverter, "day")
register_converter(converters.MonthConverter, "month")

app_name = "daily"
urlpatterns = [
    path("dagens-runde/", days.day_page, name="today"),
    path("dagens-runde/spil/", days.start, name="start_today"),
    path("dagens-runde/<day:day>/", days.day_page, name="day"),
    path("dagens-runde/<day:day>/spil/", days.start, name="start"),
    path("dagens-runde/<day:day>/bedste-spil/", days.best_line, name="best_line"),
    path("dagens-runde/<day:day>/drop/", days.drop_practice, name="drop_practice"),
    path("dagens-runde/familie/", family.family, name="family"),
    path("udfordring/<slug:token>/", challenge.challenge, name="challenge"),
    path("statistik/arkiv/", days.archive_page, name="archive"),
    path("statistik/arkiv/<month:month>/", days.archive_page, name="month"),
]
