from django.urls import path, register_converter

from . import converters, views

register_converter(converters.DayConverter, "day")
register_converter(converters.MonthConverter, "month")

app_name = "daily"
urlpatterns = [
    path("dagens-runde/", views.day_page, name="today"),
    path("dagens-runde/spil/", views.start, name="start_today"),
    path("dagens-runde/<day:day>/", views.day_page, name="day"),
    path("dagens-runde/<day:day>/spil/", views.start, name="start"),
    path("dagens-runde/<day:day>/bedste-spil/", views.best_line, name="best_line"),
    path("statistik/arkiv/", views.archive_page, name="archive"),
    path("statistik/arkiv/<month:month>/", views.archive_page, name="month"),
]
