"""A prepared query gives what its queryset gives, the first time and every time after."""

from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.db.models import Count, F

from games.models import Game, Seat
from games.models.game import unfinished_seats
from games.models.prepared import prepared, prepared_dicts, prepared_rows
from tests.positions import can_place, find
from tests.saved import new_guest, store

pytestmark = pytest.mark.django_db
NOON = datetime(2026, 6, 1, 12, tzinfo=UTC)


@pytest.fixture
def games():
    current = find(can_place, carried=[5, -10])
    return [
        store(new_guest(taught={"goal": None})[0], current, started_at=NOON + timedelta(hours=hour))
        for hour in range(2)
    ]


def columns(row):
    return row and [getattr(row, field.attname) for field in row._meta.fields]


def test_instances_and_their_relations_take_one_query(games, django_assert_num_queries):
    def seats_at(game):
        return Seat.objects.filter(game=game).annotate(next=F("index") + 1)

    def described(seats):
        return [(columns(s), columns(s.game), columns(s.player), s.next) for s in seats]

    ready = prepared("game", "player", extras=["next"])(seats_at)
    for game in games:
        expected = described(seats_at(game))
        with django_assert_num_queries(1):
            assert described(own := ready(game)) == expected
        assert own[0].game is own[1].game


def test_each_argument_fills_its_own_blanks_among_the_constants(games):
    def begun(until, since):
        found = Game.objects.filter(started_at__gte=since, mode="solo", started_at__lte=until)
        return found.order_by("pk").values_list("pk")

    ready, (early, late) = prepared_rows(begun), games
    assert ready(NOON, NOON) == [(early.pk,)]
    assert ready(late.started_at, NOON) == [(early.pk,), (late.pk,)]
    assert ready(late.started_at, NOON + timedelta(microseconds=1)) == [(late.pk,)]


def test_groups_come_by_name(games):
    def levels(game):
        return Seat.objects.filter(game__gte=game).values("level").annotate(seats=Count("pk"))

    ready = prepared_dicts(lambda game: levels(game).order_by("level"))
    for game in games:
        assert ready(game) == list(levels(game).order_by("level"))


def test_a_query_that_comes_between_is_not_taken_for_the_prepared_one(games):
    inner = prepared_rows(lambda key: Seat.objects.filter(pk=key).values_list("index"))
    outer = prepared_rows(lambda key: Game.objects.filter(pk=key).values_list("pk"))
    found = []

    def intrude(execute, *arguments):
        if not found:
            found.append("once")
            found.extend([Game.objects.count(), inner(0)])
        return execute(*arguments)

    with connection.execute_wrapper(intrude):
        assert outer(games[0].pk) == [(games[0].pk,)]
    assert (found[1:], outer(games[1].pk)) == ([2, []], [(games[1].pk,)])


def test_an_id_too_large_for_the_database_finds_nothing(games):
    assert prepared()(lambda key: Game.objects.filter(pk=key))(10**30) == []


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL plans by the tables' sizes")
def test_unfinished_games_are_found_without_a_walk_through_the_history(games):
    """SQLite takes the index that was made last, so a migration could change its choice."""
    player = games[0].people[0].player
    assert "INDEX unfinished_seats" in unfinished_seats(player).values("game").explain()
