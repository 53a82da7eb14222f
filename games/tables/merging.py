"""Two players becoming one, as when a guest signs in."""

from games.models import Player


def move_seats(guest: Player, owner: Player) -> None:
    guest.seats.update(player=owner)
