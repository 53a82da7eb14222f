from django.urls import path

from .views import family, invitation, news, play, push, review, solo

app_name = "games"
urlpatterns = [
    path("sammen/", family.set_up, name="together"),
    path("invitation/<slug:token>/", invitation.take_a_seat, name="invitation"),
    path("spil/", family.own_tables, name="tables"),
    path("spil/ny/", solo.start, name="start"),
    path("spil/beskeder/", push.state, name="push"),
    path("spil/beskeder/til/", push.turn_on, name="push_on"),
    path("spil/beskeder/fra/", push.turn_off, name="push_off"),
    path("spil/<int:game_id>/", play.look_or_act, name="table"),
    path("spil/<int:game_id>/nyt/", news.any_news, name="news"),
    path("spil/<int:game_id>/plads/<slug:key>/", invitation.carry_a_seat, name="personal"),
    path("spil/<int:game_id>/hent/", review.download, name="download"),
    path("spil/<int:game_id>/gennemgang/<int:number>/", review.review, name="review"),
    path("spil/<int:game_id>/gennemgang/<int:number>/<int:seat>/", review.review, name="review"),
]
