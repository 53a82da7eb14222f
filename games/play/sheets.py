"""A sheet takes the hand's place, to show a round's result, a question or the settings."""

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
from games.models.people import SWITCHES
from games.people.families import FamilyOffer, family_offer
from games.tables.forms import new_match_form
from games.tables.lobby import players_at
from games.tables.modes import hooks_of
from games.tables.point_of_view import PointOfView, faces_at
from games.tables.setup import unanswered_seats
from games.tables.solo import LadderStep, ladder_of
from games.variants import HouseRules, fields_for, in_force
from games.words import descriptions, narration, tablemates
from games.words.house_rules import contest
from games.words.names import Viewer
from games.words.narration import breakdown
from games.words.tablemates import PHRASES, LogNote, note_text
from games.words.terms import number, signed

from .selection import SheetName
from .speech import cover_title

ScoreRow = tuple[str, list[str]]


class SeatResult(NamedTuple):
    """One seat's way toward the target."""

    seat: int
    name: str
    portrait: SafeString
    hand: SafeString
    left: int  # the sum of that hand
    before: int  # the total before the hands were counted
    total: int
    goal: int


class ScoreTable(NamedTuple):
    rows: list[ScoreRow]
    sums: list[ScoreRow]


class ResultWithOthers(NamedTuple):
    """What a table with other people adds to a result."""

    lines: list[str]
    is_asked_to_a_rematch: bool
    can_play_again: bool  # not at one device that someone has left
    offer: FamilyOffer | None


class PlayAgain(NamedTuple):
    """After a match against computers: the same again, and for a winner the next level."""

    opponents: int
    level: str
    label: str
    harder: LadderStep | None
    picks: list[tuple[str, str]]  # the fields that ask for the same length and rules
    ladder: list[LadderStep]


class RoundResult(NamedTuple):
    title: str
    summary: str
    standing: str  # of a match that goes on
    contest: str
    is_final: bool
    is_victory: bool
    finishers: list[SeatResult]
    ledger: ScoreTable
    family: ResultWithOthers | None
    encore: PlayAgain | None
    finale: SafeString | None


def round_result(
    pov: PointOfView, view: SeatView, remarks: Sequence[LogNote], origin: str
) -> RoundResult:
    game, viewer, totals = pov.game, pov.viewer, view.totals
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
    is_victory = is_final and sole_leader(totals) in [seat.index for seat in pov.held]
    organiser = hooks_of(game)
    return RoundResult(
        title,
        summary,
        standing,
        contest(view.target),
        is_final,
        is_victory,
        _seat_results(view, viewer, faces_at(pov)),
        _score_table(view, pov.round_number),
        _with_others(pov, view, remarks, origin) if game.is_together else None,
        _play_again(pov, is_victory) if is_final and game.is_solo else None,
        organiser.finale(pov.seat, origin) if organiser else None,
    )


def _seat_results(view: SeatView, viewer: Viewer, faces: Sequence[str]) -> list[SeatResult]:
    gains, totals = narration.closing_points(view), view.totals
    goal = max(view.target or 1, *totals)
    return [
        SeatResult(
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


def _score_table(view: SeatView, round_number: int) -> ScoreTable:
    sums = [("Runden", view.scores)]
    if round_number > 1:
        sums += [("Tidligere runder", view.carried), ("Kampen", view.totals)]
    return ScoreTable(
        [
            (label, [signed(each) if each else "–" for each in row])
            for label, row in breakdown(view)
        ],
        [(label, [number(each) for each in row]) for label, row in sums],
    )


def _play_again(pov: PointOfView, is_victory: bool) -> PlayAgain:
    game, ladder = pov.game, ladder_of(pov.player)
    level, picks = game.seat_list[-1].level, list(fields_for(game.variant).items())
    harder = next((rung for rung in ladder if rung.is_next and is_victory), None)
    return PlayAgain(len(game.seat_list) - 1, level, LEVELS[level].label, harder, picks, ladder)


def _with_others(
    pov: PointOfView, view: SeatView, remarks: Sequence[LogNote], origin: str
) -> ResultWithOthers:
    game, viewer = pov.game, pov.viewer
    lines, is_asked, offer = [], False, None
    if game.status == Game.Status.FINISHED and not pov.is_behind:
        lines.append(
            tablemates.wins_text([seat.wins for seat in game.seat_list], viewer, game.target)
        )
        if game.is_by_link:
            offer = family_offer(pov.player, (s.player_id for s in game.people), origin)
    if game.rematch_id and (is_asked := unanswered_seats(pov).exists()):
        lines.append("Der er gjort klar til omkamp. Er du med?")
    lines += ["Næste runde er begyndt."] * pov.is_behind
    since_the_end = (pov.round_number, len(view.events))
    said = [note_text(each, viewer) for each in remarks if each[:2] >= since_the_end]
    return ResultWithOthers(lines + said[-3:], is_asked, not pov.is_split, offer)


class Sheet(NamedTuple):
    name: SheetName
    content: object = None  # whatever its partial shows

    @property
    def template(self) -> str:
        return f"play/sheets/{self.name}.html"


class Settings(NamedTuple):
    switches: dict[str, bool]
    offers_new_match: bool
    can_leave: bool
    in_force: HouseRules | None


class Cover(NamedTuple):
    title: str
    seat: int


def sheet(
    name: SheetName, pov: PointOfView, view: SeatView, remarks: Sequence[LogNote], origin: str
) -> Sheet:
    game, player = pov.game, pov.player
    is_solo, in_play = game.is_solo, game.status == Game.Status.PLAYING
    match name:
        case SheetName.RESULT:
            return Sheet(name, round_result(pov, view, remarks, origin))
        case SheetName.COVER:
            return Sheet(name, Cover(cover_title(pov), view.seat))
        case SheetName.NEW_MATCH:
            return Sheet(name, new_match_form(player, game if is_solo and in_play else None))
        case SheetName.SETTINGS:
            offers = is_solo, game.is_together and in_play
            switches = {each: getattr(player, each) for each in SWITCHES}
            chosen = in_force(game.variant) if game.is_solo or game.is_together else None
            return Sheet(name, Settings(switches, *offers, chosen))
        case SheetName.EDGES:
            return Sheet(name, descriptions.open_edges(view.table))
        case SheetName.UNSEEN:
            return Sheet(name, SafeString(hand_picture(view.unseen)))
        case SheetName.PLAYERS:
            return Sheet(name, players_at(pov))
        case SheetName.PHRASES:
            return Sheet(name, PHRASES)
        case SheetName.LEAVE:
            return Sheet(name, {"others_remain": len(pov.held) < len(game.people)})
    return Sheet(name)
