"""What a newcomer meets, and what a returning player does."""

import re
from collections import Counter

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from games.engine.rules import PRESETS
from games.models import Game, Player
from games.words.notices import Notice
from tests.benchmarks.reading import field_value
from tests.forms import USUAL_MATCH
from tests.positions import can_go_out, can_place, find, finished, mellem_move, must_draw
from tests.saved import Visitor

pytestmark = pytest.mark.django_db

MARKS = ("flest point", "kant mod kant", "grøn", "åbne", "melder du pas", "en bro", "en sekskant")


def lessons(response):
    return [strip_tags(each) for each in re.findall('class="primer".*?>(.*?)</p>', response.text)]


def first_match(newcomer):
    newcomer.player = newcomer.press(newcomer.get("/"), "Spil").wsgi_request.player
    return Game.objects.of(newcomer.player).get()


def test_the_first_match_is_short_against_let_and_begins_with_two_tiles_that_fit():
    for _ in range(15):
        game = first_match(newcomer := Visitor())
        assert (game.target, game.seat_list[1].level) == (200, "let")
        for _ in range(2):
            newcomer.act(game, game.current_round().view().placements()[-1])


def test_each_idea_is_told_once_and_looking_uses_none_up():
    game = first_match(newcomer := Visitor())
    told = lessons(page := newcomer.get("/"))
    assert len(told) == 1
    assert lessons(newcomer.look(game)) == told
    while game.status == Game.Status.PLAYING:
        current = game.current_round()
        action = "next" if current.end else mellem_move(current)
        page = newcomer.act(game, action, lesson=field_value(page.text, "lesson"))
        told += lessons(page)
    counts = Counter(mark for mark in MARKS for each in told if mark in each)
    assert set(counts.values()) == {1}
    assert counts.keys() >= set(MARKS[:3])
    assert any("I spiller til 200" in each for each in told)
    assert len(newcomer.playing().taught) == len(told)


def test_a_lesson_is_marked_before_the_game_is_locked_and_only_if_the_move_is_saved(monkeypatch):
    learner = Visitor().as_guest(teaches=True)
    game = learner.seated_at(current := find(can_place))
    with monkeypatch.context() as patch:
        patch.setattr("games.tables.store.compare_and_set", lambda *changes, **expected: False)
        assert lessons(learner.act(game, mellem_move(current), lesson="corners"))
    assert learner.playing().taught == {}
    with CaptureQueriesContext(connection) as queries:
        learner.act(game, mellem_move(current), lesson="corners")
    written = [each["sql"].split()[1] for each in queries if each["sql"].startswith("UPDATE")]
    assert written == ["games_player", "games_game"]
    assert learner.playing().taught == {"corners": None}


def test_a_lesson_has_the_numbers_in_force_and_is_announced():
    learner = Visitor().as_guest(teaches=True, taught={"goal": None})
    game = learner.seated_at(find(must_draw))
    assert "op til 3 fra puljen. Hver koster 5 point." in lessons(learner.look(game))[0]
    assert "Passer ingen" in learner.look(game, seen="1.0.0").text.partition("#announcer")[2]
    game = learner.seated_at(find(must_draw, rules=PRESETS["children"]))
    assert lessons(learner.look(game))[0].endswith(". Passer ingen, melder du pas.")


def test_lessons_can_be_switched_off_and_had_again():
    learner = Visitor().as_guest(teaches=True, taught={"corners": None})
    game = learner.seated_at(find(can_place))
    learner.act(game, "teaches:off")
    assert not lessons(learner.look(game))
    # The move is made on a page from before that, which still shows a lesson.
    learner.act(game, mellem_move(game.current_round()), lesson="goal")
    assert not learner.playing().teaches
    game = learner.seated_at(find(can_place))
    learner.post("/mig/indstillinger/", {"action": "teaches:on"})
    assert "kant mod kant" in lessons(learner.look(game))[0]


def test_a_new_player_has_one_draw_button_which_shows_its_price():
    newcomer = Visitor().as_guest(draws_on=Player().draws_on)
    page = newcomer.look(newcomer.seated_at(find(must_draw))).text
    assert re.search('value="draw_on"[^>]*>Træk <small>koster 5–25 point', page)
    assert "Bliv ved" not in page


def win(visitor, level):
    current = find(can_go_out, carried=[500, 0])
    game = visitor.seated_at(current, level=level)
    return game, visitor.act(game, mellem_move(current))


def test_the_ladder_offers_the_level_above_the_strongest_that_is_beaten(visitor):
    assert "Prøv Mellem" in win(visitor, "let")[1].text
    win(visitor, "svaer")
    assert "Prøv Ekspert" in win(visitor, "let")[1].text


def test_a_returning_player_gets_their_day_and_not_a_finished_game(visitor):
    game, _ = win(visitor, "let")
    page = visitor.get("/").text
    assert ('id="bord"' in page, "Gratis og uden reklamer" in page) == (False, False)
    assert all(
        each in page for each in ("Du fører 1–0", "Spil dagens runde", game.get_absolute_url())
    )


def test_omkamp_begins_one_new_match_though_another_is_in_progress(visitor):
    other = visitor.seated_at(find(can_place))
    game, _ = win(visitor, "let")
    for _ in range(2):
        visitor.post("/spil/ny/", {**USUAL_MATCH, "opponents": 1, "level": "let", "after": game.pk})
    assert Game.objects.filter(status="playing").count() == 2
    assert f'"{other.get_absolute_url()}"' not in visitor.get("/").text


def test_a_guest_with_something_to_lose_is_told_once(visitor):
    told = []
    for _ in range(8):
        game = visitor.having_played(finished(target=None))
        assert Notice.LOST_PHONE.value not in visitor.read(
            game.get_absolute_url()
        )  # It has a link.
        told.append(Notice.LOST_PHONE.value in visitor.read("/mig/"))
    assert told == [False] * 6 + [True, False]
