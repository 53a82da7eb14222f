from django.urls import path

from .views import play, push, review, solo

app_name = "games"
urlpatterns = [
    path("ny/", solo.start, name="start"),
    path("beskeder/", push.state, name="push"),
    path("beskeder/til/", push.turn_on, name="push_on"),
    path("beskeder/fra/", push.turn_off, name="push_off"),
    path("<int:game_id>/", play.look_or_act, name="table"),
    path("<int:game_id>/hent/", review.download, name="download"),
    path("<int:game_id>/gennemgang/<int:number>/", review.review, name="review"),
]
