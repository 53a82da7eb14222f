"""Two players becoming one, as when a guest signs in."""

from django.db.models import F

from games.models import Game, Player

from .saving import lock_games_of


def move_seats(guest: Player, owner: Player) -> None:
    """In a transaction. A change by another who has read the guest's seat must start again."""
    lock_games_of([guest.pk])
    shared = Game.objects.filter(pk__in=guest.seats.values("game"), mode=Game.Mode.LINK)
    shared.update(version=F("version") + 1)
    guest.seats.update(player=owner)
