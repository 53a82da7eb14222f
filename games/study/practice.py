"""A retry, played on against computers to the round's end. It counts for nothing."""

from django.db import transaction
from django.urls import reverse

from games.engine import Placement, Round
from games.models import Game, Player, Seat, SeatRound
from games.people import players
from games.people.searches import Searches
from games.tables import computers, setup, store
from games.tables.occasions import Occasion, Organiser

from .retries import Retry


def play_on(player: Player, retry: Retry, move: Placement, searches: Searches) -> Game:
    """It takes the place of the player's earlier practice. People's seats go to computers."""
    stored, source = retry.stored, retry.stored.round
    finished = source.replay()
    seats = [
        Seat(player=player)
        if each.index == stored.seat.index
        else Seat(level=each.level or computers.STAND_IN, name=each.name if each.level else "")
        for each in source.game.seating
    ]
    computers.name_computers(seats)
    fields = {"mode": Game.Mode.PRACTICE, "retried": stored.pk, "deal": source.deal}
    game = setup.seated(seats, **fields, **source.game.variant._replace(target=None).columns())
    moves = [*finished.moves[: retry.grade.move_index], move]
    current = Round(finished.deal, moves, target=None, rules=game.rules)
    computers.play_up_to_a_person(game, current, 1, searches)
    with transaction.atomic():
        players.hold(player)
        Game.objects.of(player).practice().delete()
        store.save_new(game)
        store.save_round(game, current)
    return game


class PlayingOn(Organiser):
    def occasion(self, seat: Seat) -> Occasion:
        source = SeatRound.objects.filter(pk=seat.game.retried or 0)
        where = source.values_list("seat__game", "round__number", "seat__index").first()
        if where is None:
            return Occasion("Øvelse", reverse("games:puzzles"), "Til opgaverne", "Til opgaverne")
        back = "Til den rigtige runde"
        return Occasion("Øvelse", reverse("games:review", args=where), back, back)
