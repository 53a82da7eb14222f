"""A person's one name, and the seats that carry it."""

from django.db import transaction

from games.models import Game, Player, Seat
from games.words.names import is_among

from . import store


def adopt(player: Player, name: str) -> None:
    """The first name that a person types for others to see becomes theirs."""
    if Player.objects.filter(pk=player.pk, name="").update(name=name):
        player.name = name


@transaction.atomic
def rename(player: Player, name: str) -> None:
    """`name` is clean. Raises Refused if the player is gone."""
    store.hold(player)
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
    # New versions, so that a seating in flight cannot write the old name back.
    store.save_each(Game.objects.filter(pk__in=free.values("game")).under_way())
    free.update(name=name)
