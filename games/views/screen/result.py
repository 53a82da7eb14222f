"""The sheet that closes a round."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.display.hand import hand_picture
from games.engine import SeatView
from games.engine.scoring import ends_match, sole_leader
from games.engine.tiles import total
from games.models import Game
from games.tables.sitting import Sitting
from games.words import company, narration
from games.words.breakdown import breakdown
from games.words.notes import Remark, remark_text
from games.words.terms import number, signed
from games.words.viewer import Viewer

Row = tuple[str, list[str]]


class Epilogue(NamedTuple):
    """What a family table adds to a result."""

    lines: list[str]
    is_asked_to_a_rematch: bool


class Result(NamedTuple):
    title: str
    summary: str
    is_final: bool
    is_victory: bool
    names: list[str]
    rows: list[Row]
    sums: list[Row]
    hands: list[tuple[str, int, SafeString]]
    family: Epilogue | None = None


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
        is_victory=is_final and viewer.seat in (None, sole_leader(totals)),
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


def epilogue(sitting: Sitting, view: SeatView, remarks: Sequence[Remark]) -> Epilogue | None:
    game, viewer = sitting.game, sitting.viewer
    if not game.is_family:
        return None
    lines, is_asked = [], False
    if game.status == Game.Status.FINISHED and not sitting.lingers:
        lines.append(company.tally([seat.wins for seat in game.seating], viewer))
    if game.rematch:
        is_asked = game.rematch.seats.filter(player=sitting.player, lingers=True).exists()
        lines += ["Der er dækket op til omkamp. Er du med?"] * is_asked
    lines += ["Næste runde er begyndt."] * sitting.lingers
    since_the_end = (sitting.round_number, len(view.events))
    said = [remark_text(each, viewer) for each in remarks if each[:2] >= since_the_end]
    return Epilogue(lines + said[-3:], is_asked)
