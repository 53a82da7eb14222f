"""A length that was only offered does not become a player's default."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from games.models import Game, Player, Seat
from tests.forms import parsed
from tests.saved import Visitor

pytestmark = pytest.mark.django_db


def start_from_the_front_page(visitor, **typed):
    sent = parsed(visitor.get("/")).select(".setup :is([type=hidden], [checked])")
    visitor.send("/spil/ny/", {each["name"]: each["value"] for each in sent} | typed)


@pytest.mark.parametrize(
    ("typed", "dealt", "kept"),
    [({}, 200, 400), ({"rules": "children"}, 200, 400), ({"length": "round"}, None, None)],
)
def test_only_a_chosen_length_is_remembered(typed, dealt, kept):
    newcomer = Visitor()
    start_from_the_front_page(newcomer, **typed)
    assert (Game.objects.get().target, Player.objects.get().target) == (dealt, kept)


def test_omkamp_says_that_it_keeps_the_first_length_and_does_not_make_it_the_default():
    newcomer = Visitor()
    start_from_the_front_page(newcomer)
    newcomer.finish_match(first := Game.objects.get())
    result = newcomer.get(first.get_absolute_url())
    assert "Standard, til 200 point" in result.text
    newcomer.press(result, "Omkamp")
    assert (Game.objects.exclude(pk=first.pk).get().target, Player.objects.get().target) == (
        200,
        400,
    )


@pytest.mark.parametrize(
    ("games", "teaches", "target"),
    [
        ([("solo", 200)], True, 400),
        ([("set", None), ("solo", 200), ("link", 200), ("solo", 200)], True, 400),
        ([("link", 400), ("solo", 200)], True, 400),
        ([("solo", 200), ("solo", 400), ("solo", 200)], True, 200),
        ([("solo", 200), ("link", None), ("solo", 200)], True, 200),
        ([("device", 200), ("solo", 200)], True, 200),
        ([("solo", 200)], False, 200),
    ],
)
def test_the_migration_forgets_only_the_200_that_nobody_chose(games, teaches, target):
    player = Player.objects.create(target=200, teaches=teaches)
    for mode, length in games:
        Seat.objects.create(
            game=Game.objects.create(mode=mode, target=length), index=0, player=player
        )
    migration = import_module("games.migrations.0029_forget_the_first_length")
    migration.forget_the_first_length(apps, SimpleNamespace(connection=connection))
    assert Player.objects.get().target == target
