"""The sheet that closes a round."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from games.display.hand import hand_picture
from games.engine import SeatView
from games.engine.scoring import ends_match, sole_leader
from games.engine.tiles import total
from games.words import narration
from games.words.breakdown import breakdown
from games.words.terms import number, signed
from games.words.viewer import Viewer

Row = tuple[str, list[str]]


class Result(NamedTuple):
    title: str
    summary: str
    is_final: bool
    is_victory: bool
    names: list[str]
    rows: list[Row]
    sums: list[Row]
    hands: list[tuple[str, int, SafeString]]


def result(view: SeatView, viewer: Viewer, round_number: int) -> Result:
    totals, ending = view.totals, narration.ending(view, viewer)
    is_final = ends_match(totals, view.target)
    if view.target and not is_final:
        title, summary = ending, narration.standing(totals, view.target, viewer)
    else:
        title = narration.verdict(totals, "kampen" if view.target else "runden", viewer)
        summary = f"{ending}. {narration.final_score(totals, viewer)}"
    sums = [("Runden", view.scores)]
    if round_number > 1:
        sums += [("Tidligere runder", view.carried), ("Kampen", totals)]
    return Result(
        title,
        summary,
        is_final,
        is_victory=is_final and sole_leader(totals) == view.seat,
        names=[viewer.name(seat) for seat in range(view.players)],
        rows=[
            (label, [signed(each) if each else "–" for each in points])
            for label, points in breakdown(view)
        ],
        sums=[(label, [number(each) for each in points]) for label, points in sums],
        hands=[
            (viewer.name(seat), total(hand), SafeString(hand_picture(hand)))
            for seat, hand in enumerate(view.revealed or ())
            if hand
        ],
    )
