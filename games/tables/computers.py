"""The computers' turns. They think in memory, outside any transaction."""

from games.bots import LEVELS, choose_move
from games.engine import Round
from games.models import Game, Seat
from games.words.names import computer_name

STAND_IN = "mellem"  # the level that takes an empty or a deserted seat


def seed(game: Game, round_number: int) -> str:
    return f"{game.bot_seed}/{round_number}"


def name_computers(seats: list[Seat]) -> None:
    for seat in seats:
        if seat.level and not seat.name:
            seat.name = computer_name(each.name for each in seats)


def play_up_to_a_person(game: Game, current: Round, round_number: int) -> None:
    while not current.end and (level := game.seating[current.turn].level):
        current.play(choose_move(LEVELS[level].choose, current, seed(game, round_number)))
