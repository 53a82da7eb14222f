from django.urls import path

from .views import invitations, news, pad, play, push, puzzles, retry, review, solo, tables

_MOVE = "<int:number>/<int:seat>/<int:move>/"

app_name = "games"
urlpatterns = [
    path("sammen/", tables.set_up, name="together"),
    path("invitation/<slug:token>/", invitations.take_a_seat, name="invitation"),
    path("spil/", tables.own_tables, name="tables"),
    path("spil/ny/", solo.start, name="start"),
    path("spil/beskeder/", push.state, name="push"),
    path("spil/beskeder/til/", push.turn_on, name="push_on"),
    path("spil/beskeder/fra/", push.turn_off, name="push_off"),
    path("spil/<int:game_id>/", play.look_or_act, name="table"),
    path("spil/<int:game_id>/nyt/", news.any_news, name="news"),
    path("spil/<int:game_id>/invitation/", invitations.take_a_kept_seat, name="reservation"),
    path("spil/<int:game_id>/hent/", review.download, name="download"),
    path("spil/<int:game_id>/gennemgang/", review.match, name="match_review"),
    path("spil/<int:game_id>/gennemgang/kamp/<int:seat>/", review.match, name="match_review"),
    path("spil/<int:game_id>/gennemgang/<int:number>/", review.review, name="review"),
    path("spil/<int:game_id>/gennemgang/<int:number>/<int:seat>/", review.review, name="review"),
    path(f"spil/<int:game_id>/igen/{_MOVE}", retry.retry, name="retry"),
    path(f"spil/<int:game_id>/igen/{_MOVE}videre/", retry.play_on, name="play_on"),
    path(f"spil/<int:game_id>/opgave/{_MOVE}", retry.mistake, name="mistake"),
    path("pointblok/", pad.start, name="pads"),
    path("pointblok/<int:pad_id>/", pad.keep_score, name="pad"),
    path("pointblok/<int:pad_id>/regnskab/", pad.ledger, name="pad_ledger"),
    path("pointblok/<int:pad_id>/linje/<slug:key>/", pad.correct, name="pad_line"),
    path("pointblok/<int:pad_id>/slet/", pad.delete, name="pad_delete"),
    path("opgaver/", puzzles.overview, name="puzzles"),
    path("opgaver/<int:puzzle_id>/", puzzles.puzzle, name="puzzle"),
]
