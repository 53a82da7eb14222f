"""A mistake from a review can be tried again, and played on against computers as practice."""

from typing import Any

from django.db import transaction
from django.urls import reverse

from games.engine import Placement, Round
from games.models import Game, Player, Seat, SeatRound
from games.people import players
from games.people.searches import Searches
from games.tables import computers, setup, store
from games.tables.modes import ModeHooks, ModeLabels
from games.tables.point_of_view import viewer_at
from games.words import coaching
from games.words.coaching import why_better

from .exercises import Task
from .models import Correction
from .reviews import Grade, Review, latest_mistakes, weakness_of


class Retry(Task):
    """A retry is a task made of an own fault. The stored grade judges it, so it needs no search."""

    opens_on_rival = True

    def __init__(self, stored: SeatRound, grade: Grade) -> None:
        self.stored, self.grade = stored, grade
        self.view = Review(stored).view_before(grade.move_index)
        self.viewer = viewer_at(stored.seat)
        self.question, self.rival = coaching.find_a_better(grade.played), grade.played

    @property
    def solution(self) -> Placement:
        return self.grade.best

    def is_right(self, move: Placement) -> bool:
        return self.grade.is_sound(move)

    def why_right(self, move: Placement) -> str:
        grade = self.grade
        if move != grade.best:
            return coaching.better_than_before(move, grade.played)
        why = why_better(self.view, move, grade.played, self.viewer, grade.reason)
        return coaching.experts_choice(move, grade.played, why)

    def why_wrong(self, move: Placement) -> str:
        return coaching.still_costly(self.grade.costs[move], is_the_same=move == self.grade.played)

    def mark_corrected(self) -> None:
        Correction.objects.get_or_create(review=self.stored, move_index=self.grade.move_index)


def retry_of(stored: SeatRound, move_index: int) -> Retry | None:
    """Return the retry of a move, or None unless that move is graded as a fault."""
    for grade in Review(stored).grades:
        if grade.move_index == move_index and grade.verdict.is_fault:
            return Retry(stored, grade)
    return None


def uncorrected(player: Player, kind: str = "") -> list[tuple[SeatRound, int]]:
    """List each unsolved mistake's round and move, newest first. `kind` picks one weakness."""
    wanted = (each for each in latest_mistakes(player) if kind in ("", weakness_of(each[1])))
    return not_yet_corrected([(stored, grade.move_index) for stored, grade in wanted])


def not_yet_corrected(mistakes: list[tuple[SeatRound, int]]) -> list[tuple[SeatRound, int]]:
    corrections = Correction.objects.filter(review__in={stored for stored, _ in mistakes})
    done = set(corrections.values_list("review", "move_index"))
    return [(stored, index) for stored, index in mistakes if (stored.pk, index) not in done]


def address_as_puzzle(stored: SeatRound, move_index: int) -> str:
    where = [stored.seat.game_id, stored.round.number, stored.seat.index, move_index]
    return reverse("games:mistake", args=where)


def play_on(player: Player, retry: Retry, move: Placement, searches: Searches) -> Game:
    """Start a practice game from the retry's position and this move, in place of any earlier one.

    Computers take the other people's seats.
    """
    stored, source = retry.stored, retry.stored.round
    finished = source.replay()
    seats = [
        Seat(player=player)
        if each.index == stored.seat.index
        else Seat(level=each.level or computers.STAND_IN, name=each.name if each.level else "")
        for each in source.game.seat_list
    ]
    computers.name_computers(seats)
    fields = {"mode": Game.Mode.PRACTICE, "retried": stored.pk, "deal": source.deal}
    game = setup.unsaved_game(
        seats, **fields, **source.game.variant._replace(target=None).columns()
    )
    moves = [*finished.moves[: retry.grade.move_index], move]
    current = Round(finished.deal, moves, target=None, rules=game.rules)
    computers.play_their_turns(game, current, 1, searches)
    with transaction.atomic():
        players.lock(player)
        Game.objects.of(player).practice().delete()
        store.save_new(game)
        store.save_round(game, current)
    return game


class PracticeHooks(ModeHooks):
    """These hooks lead from a practice game back to the review that it came from."""

    def labels(self, seat: Seat) -> ModeLabels:
        rounds = SeatRound.objects.values_list("seat__game", "round__number", "seat__index")
        where = rounds.filter(pk=seat.game.retried).first() if seat.game.retried else None
        if where is None:
            return ModeLabels("Øvelse", reverse("games:puzzles"), "Til opgaverne", "Til opgaverne")
        back = "Til den rigtige runde"
        return ModeLabels("Øvelse", reverse("games:review", args=where), back, back)


def exported(player: Player) -> list[dict[str, Any]]:
    own = Correction.objects.filter(review__seat__player=player).order_by("pk")
    return [
        {
            "game_started_at": each.review.seat.game.started_at,
            "round": each.review.round.number,
            "move": each.move_index + 1,
        }
        for each in own.select_related("review__seat__game", "review__round")
    ]
