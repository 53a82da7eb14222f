"""These are the addresses of games, tables, reviews, puzzles and score pads."""

from django.urls import path

from .pad import views as pad
from .play import views as play
from .push import views as push
from .study import views as study
from .tables import views as tables

_GAME = "spil/<int:game_id>/"
_MOVE = "<int:number>/<int:seat>/<int:move>/"

app_name = "games"
urlpatterns = [
    path(_GAME, play.game_page, name="table"),
    path("sammen/", tables.set_up, name="together"),
    path("invitation/<slug:token>/", tables.take_a_seat, name="invitation"),
    path("spil/", tables.own_tables, name="tables"),
    path(f"{_GAME}invitation/", tables.take_a_kept_seat, name="reservation"),
    path("spil/ny/", play.start, name="start"),
    path(f"{_GAME}nyt/", play.poll, name="news"),
    path("spil/beskeder/", push.state, name="push"),
    path("spil/beskeder/til/", push.turn_on, name="push_on"),
    path("spil/beskeder/fra/", push.turn_off, name="push_off"),
    path(f"{_GAME}hent/", study.download, name="download"),
    path(f"{_GAME}gennemgang/", study.review_match, name="match_review"),
    path(f"{_GAME}gennemgang/kamp/<int:seat>/", study.review_match, name="match_review"),
    path(f"{_GAME}gennemgang/<int:number>/", study.review_round, name="review"),
    path(f"{_GAME}gennemgang/<int:number>/<int:seat>/", study.review_round, name="review"),
    path(f"{_GAME}igen/{_MOVE}", study.retry, name="retry"),
    path(f"{_GAME}igen/{_MOVE}videre/", study.play_on, name="play_on"),
    path(f"{_GAME}opgave/{_MOVE}", study.mistake, name="mistake"),
    path("opgaver/", study.puzzle_list, name="puzzles"),
    path("opgaver/<int:puzzle_id>/", study.puzzle, name="puzzle"),
    path("pointblok/", pad.start, name="pads"),
    path("pointblok/<int:pad_id>/", pad.keep_score, name="pad"),
    path("pointblok/<int:pad_id>/regnskab/", pad.keep_score, name="pad_ledger"),
    path("pointblok/<int:pad_id>/linje/<slug:key>/", pad.keep_score, name="pad_line"),
    path("pointblok/<int:pad_id>/slet/", pad.delete, name="pad_delete"),
    path("pointblok/<int:pad_id>/del/", pad.share, name="pad_share"),
    path("pointblok/uden-net/", pad.blank, name="pad_blank"),
    path("stilling/<slug:token>/", pad.watch, name="pad_watch"),
]
