import re

import pytest
from django.db import connection
from django.urls import reverse

from games.models import SeatRound
from stats.figures import GameCount, figures
from stats.shelf import shelf_of
from tests.benchmarks.filling import add_games
from tests.positions import can_go_out, can_place, find, mellem_move
from tests.saved import own_seat

pytestmark = pytest.mark.usefixtures("clock")


def finish(visitor, carried, aided=False, **fields):
    current = find(can_go_out, players=len(carried), carried=carried)
    game = visitor.seated_at(current, **fields)
    game.seats.filter(player=visitor.player).update(aided=aided)
    visitor.act(game, mellem_move(current))
    return game


def test_the_empty_state_invites_a_first_game(visitor):
    assert "Spil din første kamp" in visitor.read("/statistik/")


def test_matches_are_told_apart_by_level_opponents_help_and_outcome(visitor, stranger):
    finish(stranger, [900, 0])
    games = [
        finish(visitor, [500, 0]),
        finish(visitor, [400, 0], aided=True),
        finish(visitor, [0, 900]),
        finish(visitor, [400, 0, 0], level="let"),
    ]
    visitor.seated_at(find(can_place), status="abandoned")
    daily = visitor.play_daily()
    visitor.play_daily()  # practice, which counts for nothing

    shown = figures(visitor.player)
    assert shown["by_setup"] == [
        ("Ida og Otto på Let", GameCount(1, 1)),
        ("Ida på Mellem", GameCount(3, 2, 1, 1, 1)),
        ("Dagens runde", GameCount(1, own_seat(daily).margin > 0)),
    ]

    rounds = [game.current_round() for game in [*games, daily]]
    own = [event for each in rounds for event in each.events if event.seat == 0]
    assert [each.record.points for each in shelf_of(visitor.player)["records"]] == [
        own_seat(games[0]).score,
        max(each.scores[0] for each in rounds),
        max(event.points for event in own),
    ]
    bridges = sum(event.bonus.bridge for event in own)
    hexagons = sum(event.bonus.hexagons for event in own)
    counts = [int(each.split()[0]) for each in shown["shapes"]]
    assert counts == [each for each in (bridges, hexagons) if each]
    page = visitor.read("/statistik/spil/")
    assert f"Tabt. Du fik {own_seat(games[2]).score} point." in page
    assert "Opgivet 10. juni 2026 · 1 modstander på Mellem" in page
    assert len(re.findall('<rect class="(won|lost)', visitor.get("/statistik/").text)) == 5


@pytest.mark.parametrize(
    ("path", "queries"),
    [
        ("/statistik/", 11),
        ("/statistik/spil/", 5),
        ("/statistik/arkiv/", 3),
        ("/dagens-runde/", 11),
    ],
)
def test_query_counts_do_not_grow_with_history(
    visitor, clock, django_assert_num_queries, path, queries
):
    clock("2026-06-09 12:00")
    visitor.play_daily()  # After a missed day, the result also looks for yesterday's round.
    for day in range(10, 13):
        clock(f"2026-06-{day} 12:00")
        visitor.play_daily()
        finish(visitor, [400, 0])
        with django_assert_num_queries(queries):
            visitor.get(path)


def test_every_game_review_and_record_can_be_reached(visitor, stranger, monkeypatch):
    monkeypatch.setattr("stats.history.PAGE_SIZE", 3)
    oldest = visitor.seated_at(find(can_place))
    ended = [finish(visitor, [400, 0]) for _ in range(6)]
    ended += [visitor.play_daily(), visitor.play_daily()]
    assert f'href="/spil/{oldest.pk}/"' in visitor.get("/statistik/").text

    links = set()
    for page in ("", "2", "3"):
        links |= set(
            re.findall(r'href="(/spil/\d[^"]*)"', visitor.get(f"/statistik/spil/?side={page}").text)
        )
    assert links == {f"/spil/{oldest.pk}/"} | {
        reverse(*route)
        for game in ended
        for route in [("games:review", None, [game.pk, 1]), ("games:download", None, [game.pk])]
    }
    assert {visitor.get(link, follow=True).status_code for link in links} == {200}
    assert "Side 3 af 3" in visitor.read("/statistik/spil/?side=99")
    assert "Spil din første kamp" in stranger.read("/statistik/spil/")


def test_accuracy_is_drawn_once_three_rounds_are_reviewed(visitor):
    games = [finish(visitor, [400, 0]) for _ in range(4)]
    for game, accuracy in zip(games, [40, 90, 65], strict=False):
        assert "Præcision" not in visitor.read("/statistik/")
        SeatRound.objects.filter(seat__game=game).update(accuracy=accuracy)
    assert "Præcision: 65 % i snit" in visitor.read("/statistik/")
    heights = re.findall(
        r'<circle class="lost" cx="\d+" cy="(\d+)"', visitor.get("/statistik/").text
    )
    assert heights == ["100", "27", "63"]


@pytest.mark.one_database
@pytest.mark.parametrize("path", ["/mig/", "/statistik/", "/statistik/spil/", "/konto/data/", "/"])
def test_the_databases_work_grows_no_faster_than_the_history(visitor, path):
    if connection.vendor != "sqlite":
        pytest.skip("counts the steps of SQLite's virtual machine")

    def steps_with_more(games):
        add_games([(visitor.player.pk, None)] * games)
        steps = []
        connection.connection.set_progress_handler(lambda: steps.append(1), 10)
        visitor.get(path)
        connection.connection.set_progress_handler(None, 0)
        return len(steps)

    assert steps_with_more(60) * 3.5 > steps_with_more(120)
