"""The sheet that closes a round."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.bots import LEVELS
from games.display.hand import hand_picture
from games.display.scoreboard import portrait
from games.engine import SeatView
from games.engine.scoring import ends_match, sole_leader
from games.engine.tiles import total
from games.models import Game
from games.tables.occasions import organiser_of
from games.tables.options import picks_for
from games.tables.rematches import unanswered_seats
from games.tables.sitting import Sitting
from games.tables.solo import Rung, ladder_of
from games.words import company, narration
from games.words.breakdown import breakdown
from games.words.house_rules import contest
from games.words.notes import Remark, remark_text
from games.words.terms import number, signed
from games.words.viewer import Viewer

from .company import FamilyOffer, family_offer
from .scene import faces_at

LedgerLine = tuple[str, list[str]]


class Finisher(NamedTuple):
    """One seat's way toward the target."""

    seat: int
    name: str
    portrait: SafeString
    hand: SafeString
    left: int  # the sum of that hand
    before: int  # the total before the hands were counted
    total: int
    goal: int


class Ledger(NamedTuple):
    rows: list[LedgerLine]
    sums: list[LedgerLine]


class Epilogue(NamedTuple):
    """What a table with other people adds to a result."""

    lines: list[str]
    is_asked_to_a_rematch: bool
    can_play_again: bool  # not at one device that someone has left
    offer: FamilyOffer | None


class Encore(NamedTuple):
    """After a match against computers: the same again, and for a winner the next level."""

    opponents: int
    level: str
    label: str
    harder: Rung | None
    picks: list[tuple[str, str]]  # the fields that ask for the same length and rules
    ladder: list[Rung]


class Reckoning(NamedTuple):
    title: str
    summary: str
    standing: str  # of a match that goes on
    contest: str
    is_final: bool
    is_victory: bool
    finishers: list[Finisher]
    ledger: Ledger
    family: Epilogue | None
    encore: Encore | None
    finale: SafeString | None


def result(sitting: Sitting, view: SeatView, remarks: Sequence[Remark], origin: str) -> Reckoning:
    game, viewer, totals = sitting.game, sitting.viewer, view.totals
    viewer = viewer.at(len(view.events) - 1)
    is_final = ends_match(totals, view.target)
    if view.target and not is_final:
        title = narration.verdict(view.scores, contest(None), viewer)
        summary = narration.why_won(view, viewer, view.scores, " i runden")
        standing = narration.standing(totals, view.target, viewer)
    else:
        title, standing = narration.verdict(totals, contest(view.target), viewer), ""
        measure = f" i kampen til {view.target}" if view.target else ""
        summary = narration.why_won(view, viewer, totals, measure)
    is_victory = is_final and sole_leader(totals) in [seat.index for seat in sitting.held]
    organiser = organiser_of(game)
    return Reckoning(
        title,
        summary,
        standing,
        contest(view.target),
        is_final,
        is_victory,
        _finishers(view, viewer, faces_at(sitting)),
        _ledger(view, sitting.round_number),
        _epilogue(sitting, view, remarks, origin) if game.is_together else None,
        _encore(sitting, is_victory) if is_final and game.is_solo else None,
        organiser.finale(sitting.seat, origin) if organiser else None,
    )


def _finishers(view: SeatView, viewer: Viewer, faces: Sequence[str]) -> list[Finisher]:
    gains, totals = narration.closing_points(view), view.totals
    goal = max(view.target or 1, *totals)
    return [
        Finisher(
            seat,
            viewer.name(seat),
            SafeString(portrait(faces[seat])),
            SafeString(hand_picture(hand)),
            total(hand),
            totals[seat] - gains[seat],
            totals[seat],
            goal,
        )
        for seat, hand in enumerate(view.revealed or ())
    ]


def _ledger(view: SeatView, round_number: int) -> Ledger:
    sums = [("Runden", view.scores)]
    if round_number > 1:
        sums += [("Tidligere runder", view.carried), ("Kampen", view.totals)]
    return Ledger(
        [
            (label, [signed(each) if each else "–" for each in row])
            for label, row in breakdown(view)
        ],
        [(label, [number(each) for each in row]) for label, row in sums],
    )


def _encore(sitting: Sitting, is_victory: bool) -> Encore:
    game, ladder = sitting.game, ladder_of(sitting.player)
    level, picks = game.seating[-1].level, list(picks_for(game.variant).items())
    harder = next((rung for rung in ladder if rung.is_next and is_victory), None)
    return Encore(len(game.seating) - 1, level, LEVELS[level].label, harder, picks, ladder)


def _epilogue(sitting: Sitting, view: SeatView, remarks: Sequence[Remark], origin: str) -> Epilogue:
    game, viewer = sitting.game, sitting.viewer
    lines, is_asked, offer = [], False, None
    if game.status == Game.Status.FINISHED and not sitting.is_behind:
        lines.append(company.tally([seat.wins for seat in game.seating], viewer, game.target))
        if game.is_by_link:
            offer = family_offer(sitting.player, (s.player_id for s in game.people), origin)
    if game.rematch_id and (is_asked := unanswered_seats(sitting).exists()):
        lines.append("Der er gjort klar til omkamp. Er du med?")
    lines += ["Næste runde er begyndt."] * sitting.is_behind
    since_the_end = (sitting.round_number, len(view.events))
    said = [remark_text(each, viewer) for each in remarks if each[:2] >= since_the_end]
    return Epilogue(lines + said[-3:], is_asked, not sitting.is_split, offer)
