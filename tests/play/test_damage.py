"""A game that does not replay closes only what depends on it."""

from django.urls import reverse

from daily import clock, sharing
from daily.models import Attempt
from games.models import Game
from games.words.notices import Notice
from tests.positions import can_go_out, can_place, find, mellem_move
from tests.saved import text_of
from tests.tables.helpers import by_link


def test_one_who_is_left_at_a_damaged_result_can_leave_the_table(db):
    game, first, second = by_link(current := find(can_go_out))
    first.act(game, mellem_move(current))
    first.act(game, "next")
    game.rounds.update(moves="junk")
    listed = second.get("/spil/")
    assert "kan desværre ikke åbnes" in text_of(listed)
    second.press(listed, "Forlad bordet")
    assert not Game.objects.of(second.player).exists()


def test_a_damaged_practice_round_leaves_the_days_result_on_show(visitor):
    visitor.play_daily()
    visitor.post(reverse("daily:start", args=[clock.today()]))
    Game.objects.filter(status="playing").update(moves="junk")
    shown = visitor.read("/dagens-runde/?oevelse")
    assert Notice.DAMAGED in shown
    assert "point i alt, og Ida fik" in shown


def test_a_challenge_opens_though_its_round_is_damaged(visitor, stranger):
    visitor.play_daily()
    challenge = Attempt.objects.get()
    stranger.play_daily()
    Game.objects.filter(pk=challenge.seat.game_id).update(moves="junk")
    page = stranger.get(f"/udfordring/{challenge.token}/")
    assert sharing.headline(challenge) in text_of(page)
    assert stranger.get(f"/udfordring/{challenge.token}/mosaik.png").status_code == 404


def test_the_log_says_which_game_is_damaged_and_how(visitor, caplog):
    game = visitor.seated_at(find(can_place))
    Game.objects.update(moves="junk")
    assert Notice.DAMAGED in visitor.read("/")
    assert f"DamagedGame: game {game.pk}: " in caplog.text
