"""A sheet takes the hand's place, to show a round's result, a question or the settings."""

from collections.abc import Sequence
from typing import NamedTuple

from django.dispatch import Signal
from django.utils.safestring import SafeString

from games.bots import LEVELS
from games.display.hand import hand_picture
from games.display.scoreboard import portrait
from games.engine import SeatView
from games.engine.scoring import ends_match, sole_leader
from games.engine.tiles import total
from games.models import Game
from games.models.game import Variant, readable_rules
from games.models.people import SWITCHES
from games.people.families import family_offer
from games.tables.forms import new_match_form
from games.tables.lobby import seat_label
from games.tables.point_of_view import LONG_SILENCE, PointOfView, faces_at
from games.tables.setup import unanswered_seats
from games.tables.solo import level_to_beat, wins_against_ida
from games.variants import VariantForm, fields_for, in_force, terms_of
from games.words import descriptions, ida, narration, tablemates
from games.words.house_rules import match_or_round
from games.words.names import Viewer
from games.words.tablemates import PHRASES, LogNote, note_text
from games.words.terms import number, signed

from .selection import SheetName
from .speech import cover_title, idas_seat

# It is sent with a `seat` whose round has ended. stats/shelf.py answers with what it won.
news_wanted = Signal()


class Sheet(NamedTuple):
    name: SheetName
    content: object = None  # whatever its partial shows

    @property
    def template(self) -> str:
        return f"play/sheets.html#{self.name}"


def sheet_of(
    name: SheetName, pov: PointOfView, view: SeatView, notes: Sequence[LogNote], origin: str
) -> Sheet:
    game = pov.game
    match name:
        case SheetName.RESULT:
            return Sheet(name, _round_result(pov, view, notes, origin))
        case SheetName.ONWARD:
            title = narration.who_won(view.totals, match_or_round(game.target), pov.viewer)
            return Sheet(name, {"title": title, "is_won": sole_leader(view.totals) == view.seat})
        case SheetName.COVER:
            return Sheet(name, cover_title(pov))
        case SheetName.NEW_MATCH:
            gives_up = game.is_solo and game.status == Game.Status.PLAYING
            return Sheet(name, new_match_form(pov.player, game if gives_up else None))
        case SheetName.SETTINGS:
            return Sheet(name, _settings(pov))
        case SheetName.EDGES:
            return Sheet(name, descriptions.open_edges(view.table))
        case SheetName.UNSEEN:
            return Sheet(name, SafeString(hand_picture(view.unseen)))
        case SheetName.PLAYERS:
            absent = pov.absent_seat
            seats = [(seat.index, seat_label(seat), seat is absent) for seat in game.seat_list]
            return Sheet(name, {"seats": seats, "silent_days": LONG_SILENCE.days})
        case SheetName.PHRASES:
            return Sheet(name, PHRASES)
        case SheetName.LEAVE:
            return Sheet(name, {"others_remain": len(pov.held) < len(game.people)})
    return Sheet(name)


def _settings(pov: PointOfView) -> dict[str, object]:
    game = pov.game
    return {
        "switches": {each: getattr(pov.player, each) for each in SWITCHES},
        "offers_new_match": game.is_solo,
        "can_leave": game.is_together and game.status == Game.Status.PLAYING,
        "in_force": in_force(game.variant) if game.is_solo or game.is_together else None,
    }


class SeatResult(NamedTuple):
    """This is one seat's line in a result, with its progress toward the target."""

    seat: int
    name: str
    portrait: SafeString
    hand: SafeString
    left: int  # the sum of that hand
    before: int  # the total before the hands were counted
    total: int
    goal: int


class RoundResult(NamedTuple):
    """templates/play/result.html shows this when a round has ended."""

    title: str
    summary: str
    standing: str  # of a match that goes on
    contest: str  # the Danish for "the match" or "the round"
    is_final: bool
    winner: SeatResult | None  # only of a whole match or daily round, and only on this device
    news: list[object]
    farewell: ida.Remark | None
    seats: list[SeatResult]
    score_rows: list[tuple[str, list[str]]]
    total_rows: list[tuple[str, list[str]]]
    with_others: dict[str, object] | None
    play_again: dict[str, object] | None


def _round_result(
    pov: PointOfView, view: SeatView, notes: Sequence[LogNote], origin: str
) -> RoundResult:
    game, viewer, totals = pov.game, pov.viewer.at(len(view.events) - 1), view.totals
    is_final = ends_match(totals, view.target)
    points = totals if is_final else view.scores
    goes_on_to = None if is_final else view.target
    leader, seats = sole_leader(totals), _seat_results(view, viewer, faces_at(pov))
    is_victory = is_final and leader in [seat.index for seat in pov.held]
    sums = [("Runden", view.scores)]
    if pov.round_number > 1:
        sums += [("Tidligere runder", view.carried), ("Kampen", totals)]
    return RoundResult(
        title=narration.who_won(points, match_or_round(view.target if is_final else None), viewer),
        summary=narration.how_it_ended(view, viewer, points),
        standing=narration.standing(totals, goes_on_to, viewer) if goes_on_to else "",
        contest=match_or_round(view.target),
        is_final=is_final,
        winner=next((each for each in seats if is_victory and each.seat == leader), None),
        news=news_at(pov),
        farewell=_farewell(pov, leader) if is_final else None,
        seats=seats,
        score_rows=[
            (label, [signed(each) if each else "–" for each in row])
            for label, row in narration.breakdown(view)
        ],
        total_rows=[(label, [number(each) for each in row]) for label, row in sums],
        with_others=_with_others(pov, view, notes, origin) if game.is_together else None,
        play_again=_play_again(pov, is_victory) if is_final and game.is_solo else None,
    )


def news_at(pov: PointOfView) -> list[object]:
    """List what the round put on the player's shelf. On a shared screen, "din" would be unclear."""
    if pov.is_shared:
        return []
    return [each for _, news in news_wanted.send(None, seat=pov.seat) for each in news or ()]


def _farewell(pov: PointOfView, winner: int | None) -> ida.Remark | None:
    if (her_seat := idas_seat(pov.game)) is None or not pov.game.is_counted:
        return None
    wins = wins_against_ida(pov.player, until=pov.game.ended_at)
    return ida.farewell(winner, pov.seat.index, her_seat, wins)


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


def _with_others(
    pov: PointOfView, view: SeatView, notes: Sequence[LogNote], origin: str
) -> dict[str, object]:
    """Return what a table with other people adds to a result."""
    game, viewer = pov.game, pov.viewer
    lines, offer = [], None
    if game.status == Game.Status.FINISHED and not pov.is_behind:
        wins = [seat.wins for seat in game.seat_list]
        lines.append(tablemates.wins_text(wins, viewer))
        if game.is_by_link:
            offer = family_offer(pov.player, (seat.player_id for seat in game.people), origin)
    is_invited = bool(game.rematch_id) and unanswered_seats(pov).exists()
    if is_invited:
        lines.append("Der er gjort klar til omkamp. Er du med?")
    if pov.is_behind:
        lines.append("Næste runde er begyndt.")
    round_end = (pov.round_number, len(view.events))
    said = [note_text(each, viewer) for each in notes if each[:2] >= round_end]
    return {
        "lines": lines + said[-3:],
        "can_decline": is_invited,
        "can_rematch": not pov.is_split,
        "family_offer": offer,
        **_rematch_terms(game),
    }


def _rematch_terms(game: Game) -> dict[str, object]:
    """Return the form that sets a rematch's length and rules, or those that are set already."""
    begun = Game.objects.filter(pk=game.rematch_id).first() if game.rematch_id else None
    if begun and begun.has_begun and (rules := readable_rules(begun.house_rules)):
        variant = Variant(begun.target, rules)
        return {"terms": terms_of(variant), "variant_fields": fields_for(variant)}
    return {"form": VariantForm(offered=game.variant)}


def _play_again(pov: PointOfView, is_victory: bool) -> dict[str, object]:
    """Return the offers after a solo match: the same again, and for a winner the next level."""
    game, harder = pov.game, level_to_beat(pov.player) if is_victory else None
    level = game.seat_list[-1].level
    return {
        "opponents": len(game.seat_list) - 1,
        "form": VariantForm(offered=game.variant),
        "level": level,
        "harder": {"level": harder, "label": LEVELS[harder].label} if harder else None,
    }
