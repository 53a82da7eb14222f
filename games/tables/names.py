"""A person's one name, and the seats that carry it."""

from contextlib import suppress

from django.db import transaction
from django.db.models import F

from games.models import Game, Player, Seat
from games.people import players
from games.words.names import BadName, is_among

from . import store


def adopt(player: Player, name: str) -> None:
    """The first name that a person types for others to see becomes theirs, if it is free."""
    if player.name:
        return
    with suppress(BadName):
        nameless = Player.objects.filter(pk=player.pk, name="", is_erased=False)
        if nameless.update(name=players.free_name(player, name)):
            player.name = name


@transaction.atomic
def rename(player: Player, name: str) -> None:
    """`name` is clean and free. Raises Refused if the player is gone."""
    players.hold(player)
    player.refresh_from_db(fields=["name"])
    rename_seats(player, name)
    store.update(player, name=name)


def rename_seats(player: Player, name: str) -> None:
    """In a transaction. A seat keeps a name that was typed for it, or if the new would clash."""
    if not player.name or player.name == name:
        return
    store.lock_games_of([player.pk])
    named = player.seats.filter(name=player.name)
    others = Seat.objects.filter(game__in=named.values("game")).exclude(pk__in=named)
    clashes = [
        each for each in set(others.values_list("name", flat=True)) if is_among(name, [each])
    ]
    free = named.exclude(game__in=others.filter(name__in=clashes).values("game"))
    tables = Game.objects.filter(pk__in=free.values("game"))
    # An open table gets a new version, so that a seating in flight cannot write the old name back.
    store.save_each(tables.filter(status=Game.Status.OPEN))
    tables.filter(status=Game.Status.PLAYING).update(chatter=F("chatter") + 1)
    free.update(name=name)
