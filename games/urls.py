from django.urls import path

from .views import setup, table

app_name = "games"
urlpatterns = [
    path("ny/", setup.start, name="start"),
    path("<int:game_id>/", table.table, name="table"),
]
