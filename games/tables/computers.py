"""The computers' turns. They think in memory, outside any transaction."""

from games.bots import LEVELS, choose_move
from games.engine import Round
from games.models import Game


def seed(game: Game, round_number: int) -> str:
    return f"{game.bot_seed}/{round_number}"


def play_up_to_a_person(game: Game, current: Round, round_number: int) -> None:
    while not current.end and (level := game.seating[current.turn].level):
        current.play(choose_move(LEVELS[level].choose, current, seed(game, round_number)))
