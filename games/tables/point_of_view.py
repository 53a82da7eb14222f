"""A point of view pairs a game with one player. All that is shown or done starts from it."""

import sys
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from games.display import scoreboard
from games.display.portraits import PORTRAITS
from games.engine import Move, Round, parse_move
from games.models import DamagedGame, Game, Player, Seat
from games.models.queries import load_game, load_notes
from games.words.names import Viewer
from games.words.tablemates import LogNote

LONG_SILENCE = timedelta(days=3)


class PointOfView(NamedTuple):
    game: Game
    player: Player
    present: Sequence[Player] = ()  # the people on the device that asks

    @property
    def own(self) -> list[Seat]:
        """List the player's seats. The first is their own, and any others are their visitors'."""
        player_id = self.player.id
        return [seat for seat in self.game.seat_list if seat.player_id == player_id]

    @property
    def held(self) -> list[Seat]:
        """List the seats that are played from this device, which are its own people's only."""
        if not self.game.is_on_one_device:
            return self.own
        here = {self.player.pk, *(each.pk for each in self.present)}
        return [seat for seat in self.game.seat_list if seat.player_id in here]

    @property
    def is_split(self) -> bool:
        """Tell whether the table was set on one device, but some of its people are not here."""
        return self.game.is_on_one_device and len(self.held) < len(self.game.people)

    @property
    def is_live(self) -> bool:
        """Tell whether someone plays at this table from another device."""
        return self.game.is_by_link or self.is_split

    @property
    def is_shared(self) -> bool:
        """Tell whether several seats are played from this device."""
        return len(self.held) > 1

    @property
    def is_host(self) -> bool:
        return self.game.people[0].player_id == self.player.pk

    @property
    def has_turn(self) -> bool:
        return self.game.turn == self.seat.index

    @property
    def seat(self) -> Seat:
        """Return the held seat that plays next."""
        held = self.held
        if len(held) == 1:
            return held[0]
        return next((seat for seat in held if seat.index >= (self.game.turn or 0)), held[0])

    @property
    def viewer(self) -> Viewer:
        viewer = viewer_at(self.seat, self.round_number)
        return viewer._replace(seat=None) if self.is_shared else viewer

    @property
    def is_behind(self) -> bool:
        """Tell whether another has dealt the next round while this player is at the result."""
        return self.seat.lingers and self.game.round_number > 1

    def result_to_see_first(self) -> Game | None:
        """Return the match before this rematch, if the player has yet to leave its result."""
        if not self.seat.lingers or self.is_behind:
            return None
        return Game.objects.of(self.player).filter(rematch=self.game).first()

    @property
    def absent_seat(self) -> Seat | None:
        """Return the seat of a person whom the others have awaited for too long."""
        game = self.game
        if game.turn is None or self.has_turn or timezone.now() - game.moved_at < LONG_SILENCE:
            return None
        return game.seat_list[game.turn]

    def notes(self) -> list[LogNote]:
        """List the log's notes from the player's current round onwards."""
        stored = load_notes(self.game.pk) if self.game.is_together else []
        return [each for each in stored if each.round_number >= self.round_number]

    @property
    def round_number(self) -> int:
        return self.game.round_number - self.is_behind

    def current_round(self) -> Round:
        """Replay the round that this player is at, which may be the game's previous one."""
        if self.is_behind:
            if previous := self.game.rounds.filter(number=self.round_number).first():
                return previous.replay()
            raise DamagedGame(f"{self.game}: its previous round is missing")
        return self.game.current_round()

    @property
    def tip(self) -> Move | None:
        return parse_move(self.seat.tip) if self.seat.tip else None


def find_pov(
    player: Player | None, game_id: int, present: Sequence[Player] = ()
) -> PointOfView | None:
    """Load the player's point of view, or return None if they have no seat in the game."""
    if not player or not (game := load_game(game_id)):
        return None
    pov = PointOfView(game, player, present)
    for seat in pov.own:
        seat.player = player
    return pov if pov.own else None


def viewer_at(seat: Seat, round_number: int = 0) -> Viewer:
    """Return the viewer at a seat. Pass the round's number if its moves are to be narrated."""
    seat_list = seat.game.seat_list
    viewer = Viewer(seat.index, tuple(each.label for each in seat_list))
    if not round_number or all(each.since_round < round_number for each in seat_list):
        return viewer
    return viewer._replace(taken_at=tuple(_taken_at(each, round_number) for each in seat_list))


def _taken_at(seat: Seat, round_number: int) -> int:
    """Return how many of the round's moves were made before the seat's present holder came."""
    if seat.since_round == round_number:
        return seat.since_move
    return sys.maxsize if seat.since_round > round_number else 0


def faces_at(pov: PointOfView) -> list[str]:
    """List each seat's portrait. A visitor borrows an animal that nobody at the table has."""
    seat_list, faces = pov.game.seat_list, []
    chosen = {seat.player_id: seat.portrait for seat in seat_list if seat.player_id}
    chosen[pov.player.pk] = pov.player.portrait
    spare = iter([each for each in PORTRAITS if each not in chosen.values()])
    for seat in seat_list:
        portrait = (chosen.pop(seat.player_id, None) or next(spare)) if seat.player_id else None
        faces.append(scoreboard.face(seat.name, portrait, bool(seat.level)))
    return faces
