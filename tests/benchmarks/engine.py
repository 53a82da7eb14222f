"""Rounds a second, Mellem against Mellem, on one core."""

from collections.abc import Callable
from random import Random
from statistics import median
from time import perf_counter

from games.bots import choose_move, mellem
from games.engine import Deal, Round

ROUNDS = 1000
REPEATS = 7


def as_searches_play(current: Round) -> None:
    current.play(current.legal_moves()[0])
    position = current.position
    while not position.end:
        if best := mellem.highest_scoring(position.table, position.hands[position.turn]):
            position.place(*best)
        else:
            position.draw_until_fit()


def as_the_site_plays(current: Round) -> None:
    while not current.end:
        current.play(choose_move(mellem.choose, current, 0))


def rounds_a_second(play: Callable[[Round], None]) -> float:
    rng = Random(1)
    started = perf_counter()
    for _ in range(ROUNDS):
        play(Round(Deal.shuffled(2, rng)))
    return ROUNDS / (perf_counter() - started)


def main() -> None:
    for label, play in [
        ("on a position, as searches play", as_searches_play),
        ("through a seat's view, every move checked and logged", as_the_site_plays),
    ]:
        print(f"{median(rounds_a_second(play) for _ in range(REPEATS)):,.0f} rounds/s {label}")


if __name__ == "__main__":
    main()
