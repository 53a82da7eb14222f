"""The computers take their turns here. They think in memory, outside any transaction."""

from games.bots import LEVELS, choose_move, levels
from games.bots.levels import Strategy
from games.engine import Placement, Round, SeatView
from games.models import Game, Seat
from games.people.searches import Searches
from games.words.names import computer_name

STAND_IN = "mellem"  # the level that takes an empty or a deserted seat


def seed(game: Game, round_number: int) -> str:
    return f"{game.bot_seed}/{round_number}"


def name_computers(seats: list[Seat]) -> None:
    for index, seat in enumerate(seats):
        if seat.level and not seat.name:
            seat.name = computer_name(index, (each.name for each in seats))


def play_their_turns(game: Game, current: Round, round_number: int, searches: Searches) -> None:
    while not current.end and (level := game.seat_list[current.turn].level):
        current.play(choose_move(_strategy_of(level, searches), current, seed(game, round_number)))


def _strategy_of(level: str, searches: Searches) -> Strategy:
    strategy = LEVELS[level].choose
    return searched(strategy, searches) if strategy is levels.ekspert else strategy


def searched(strategy: Strategy, searches: Searches) -> Strategy:
    """Wrap a strategy to run as a search, unless there is no choice to pay or to wait for."""

    def choose(view: SeatView, seed: str) -> Placement:
        has_choice = view.events and len(view.placements()) > 1
        return searches.run(strategy, view, seed) if has_choice else strategy(view, seed)

    return choose
