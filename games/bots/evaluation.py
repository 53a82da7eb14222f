"""What a search judges unfinished positions by, as one value."""

from typing import NamedTuple

from .leaves import HandFit, HandWorth, Shift


class Evaluation(NamedTuple):
    version: str  # changes whenever a figure does, so that a stored judgement can be dated
    hands: HandFit


CURRENT = Evaluation(
    "1",
    HandFit(
        HandWorth(
            by_size=(0, 26.5, 18, 8.5, 1.5, -3.5, *(-1.5 * size for size in range(6, 57))),
            per_pip=0.4,
            by_fitting=(0, 8, 12.5, 17, 22),
            about_to_go_out=(27, 38),
        ),
        per_draw_point=Shift(0.6, 0.2, 1.6),
        per_going_out_point=Shift(-0.05, 0.07, 0.8),
        one_draw=Shift(2.5, 1.2, 3),
        unlimited_draws=Shift(1.1, 0.4, 7.6),
    ),
)
