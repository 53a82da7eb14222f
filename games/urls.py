from django.urls import path

from .views import review, setup, table

app_name = "games"
urlpatterns = [
    path("ny/", setup.start, name="start"),
    path("<int:game_id>/", table.table, name="table"),
    path("<int:game_id>/hent/", review.download, name="download"),
    path("<int:game_id>/gennemgang/<int:number>/", review.review, name="review"),
]
