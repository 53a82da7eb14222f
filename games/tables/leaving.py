"""What becomes of a player's games when the player goes."""

from collections.abc import Collection

from games.models import Game, Player


def forget(player: Player) -> None:
    forget_all([player.pk])


def forget_all(player_ids: Collection[int]) -> None:
    """Free these players of their seats, so that they can be deleted."""
    Game.objects.filter(seats__player__in=player_ids).delete()
