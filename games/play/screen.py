"""The screen is the plain values that templates/play/game.html shows, built from one seat's view."""

import json
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.bots import LEVELS
from games.display import scoreboard
from games.display.beats import beats, first_played
from games.display.board import board
from games.display.hand import hand_picture
from games.engine import DRAW, Round, SeatView
from games.engine.tiles import Tile
from games.models import Game
from games.models.game import Variant
from games.tables.actions import Seen
from games.tables.modes import ModeLabels, labels_of
from games.tables.point_of_view import PointOfView, faces_at
from games.tables.solo import resumable_from
from games.tables.turns import lessons_at
from games.variants import in_force
from games.words.house_rules import contest
from games.words.notices import Notice
from games.words.tablemates import ROUND_OVER, YOUR_TURN, LogNote, waiting_for

from . import speech
from .controls import Controls, controls, next_control
from .selection import (
    NOTHING,
    Aids,
    ScreenOptions,
    Selection,
    SheetName,
    selection_for,
    slot_buttons,
)
from .sheets import Sheet, sheet

_STYLES = ("big_tiles", "slow_tempo", "sound", "letter_keys")


class Live(NamedTuple):
    """What a page needs to follow other people's moves."""

    revision: int
    is_waiting: bool
    choice: str  # this and `show` bring the same look back after another's move
    show: str


class GameInfo(NamedTuple):
    id: int
    url: str
    version: int
    round_number: int
    seat: int
    seen: str
    title: str
    caption: str
    style: str  # the player's settings that the page acts on, as classes
    is_together: bool
    names: tuple[str, ...]
    uncovered: int | None  # on a shared device, the seat whose hand is shown
    occasion: ModeLabels | None
    live: Live | None
    variant: Variant

    def rules_query(self) -> str:
        chosen = None if self.occasion else in_force(self.variant)
        return chosen.query if chosen else ""


def _game_info(pov: PointOfView, seen: Seen, choice: str, show: str, is_covered: bool) -> GameInfo:
    game, occasion = pov.game, labels_of(pov.seat)
    live = None
    if pov.is_live:
        live = Live(game.revision, not pov.has_turn, choice, show)
    return GameInfo(
        game.pk,
        game.get_absolute_url(),
        game.version,
        pov.round_number,
        pov.seat.index,
        str(seen),
        _title(pov),
        occasion.caption if occasion else _caption(pov),
        " ".join(each.replace("_", "-") for each in _STYLES if getattr(pov.player, each)),
        game.is_together,
        pov.viewer.names,
        pov.seat.index if pov.is_shared and not is_covered else None,
        occasion,
        live,
        game.variant,
    )


def _title(pov: PointOfView) -> str:
    game = pov.game
    if not pov.is_live:
        return "Dit spil"
    if game.turn is None:
        is_over = game.status == Game.Status.FINISHED
        return f"{contest(game.target).capitalize()} er slut" if is_over else ROUND_OVER
    return YOUR_TURN if pov.has_turn else waiting_for(game.seat_list[game.turn].label)


def _caption(pov: PointOfView) -> str:
    game, parts = (
        pov.game,
        [f"Runde {pov.round_number}" if pov.game.target else "Én runde"],
    )
    if not game.is_together:
        parts.append(LEVELS[game.seat_list[-1].level].label)
    elif any(seat.earlier_wins for seat in game.seat_list):
        wins = "–".join(str(seat.wins) for seat in game.seat_list)
        parts.append(f"{'Kampe' if game.target else 'Sejre'}: {wins}")
    return " · ".join(parts)


class Scene(NamedTuple):
    seats: SafeString
    board: SafeString
    log: SafeString
    players: int
    pool_size: int
    is_over: bool
    beats: SafeString  # JSON, fit for an attribute in single quotes


class Glimpse(NamedTuple):
    """The little that a player may know beyond the seat's view."""

    drawn: dict[int, Tile]  # the seat's own draws, by event
    open_hands: list[tuple[str, SafeString]]


def glimpse(pov: PointOfView, current: Round) -> Glimpse:
    own = pov.seat
    draws = [(index, e.seat) for index, e in enumerate(current.events) if e.move is DRAW]
    in_order = zip(draws, current.deal.pool, strict=False)
    others = [seat for seat in pov.held if seat is not own] if pov.game.open_hands else []
    return Glimpse(
        {index: tile for (index, seat), tile in in_order if seat == own.index},
        [(seat.name, SafeString(hand_picture(current.view(seat.index).hand))) for seat in others],
    )


def scene(
    pov: PointOfView,
    view: SeatView,
    selection: Selection,
    asked: ScreenOptions,
    focus: str,
    remarks: Sequence[LogNote],
    drawn: dict[int, Tile],
) -> Scene:
    viewer, faces, first_new = pov.viewer, faces_at(pov), asked.first_new
    remarks = [each for each in remarks if each.round_number == pov.round_number]
    shows_reach = view.to_move and not selection.unaided
    table = board(
        view,
        buttons=slot_buttons(view, selection, Aids.of(pov.player), focus),
        preview=selection.preview,
        marks=selection.marks(view),
        first_new=None if first_new is None else first_played(view, first_new),
        faces=faces,
        reach=[each.cell for each in view.placements()] if shows_reach else None,
    )
    played = [] if first_new is None else beats(view, viewer, first_new, drawn)
    log = scoreboard.log_items(view, viewer, remarks, first_new, was_away=asked.is_returning)
    return Scene(
        SafeString(scoreboard.seats(view, viewer, faces, _unheard(remarks, asked))),
        SafeString(table),
        SafeString(log),
        view.players,
        view.pool_size,
        bool(view.end),
        _in_single_quotes(played) if played else SafeString(""),
    )


def _unheard(remarks: Sequence[LogNote], asked: ScreenOptions) -> Sequence[LogNote]:
    """A phrase lies over its speaker's rack, so it shows there once. The log keeps it."""
    if asked.first_new_remark is None:
        return remarks if asked.is_returning else ()
    return remarks[asked.first_new_remark :]


def _in_single_quotes(value: object) -> SafeString:
    """Double quotes are left alone, since they are half of the text."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return SafeString(escape(text, quote=False).replace("'", "&#x27;"))


class Speech(NamedTuple):
    notice: str
    prompt: str
    lessons: list[str]
    announcement: str
    offers_resume: bool  # of a match that was just given up for this one


class Screen(NamedTuple):
    frame: GameInfo
    scene: Scene
    speech: Speech
    controls: Controls | None  # these, or a sheet
    sheet: Sheet | None
    resting_hand: SafeString  # stands in for the controls while a sheet waits for its move
    open_hands: list[tuple[str, SafeString]]
    focus: str  # an element's id


def screen_of(
    pov: PointOfView, asked: ScreenOptions | None = None, current: Round | None = None
) -> Screen:
    """Pass `current` if the round is replayed already. Only a seat's view of it goes further."""
    current, asked = current or pov.current_round(), asked or ScreenOptions(takes_focus=False)
    view, extra = current.view(pov.seat.index), glimpse(pov, current)
    is_covered = _needs_cover(pov, view, asked)
    if is_covered:
        view, extra = view._replace(hand=0, just_drawn=None), Glimpse({}, [])
        asked = asked._replace(choice=NOTHING, tip=False)
    selection = selection_for(view, Aids.of(pov.player), asked, pov.tip)
    if asked.choice not in ("", NOTHING) and not selection.choice and asked.takes_focus:
        asked = asked._replace(notice=Notice.NOT_A_CHOICE)

    remarks = pov.remarks()
    seen = Seen(pov.round_number, len(view.events), len(remarks))
    asked = _with_news(asked, view, seen)
    opened = asked.sheet or (
        SheetName.RESULT if view.end else SheetName.COVER if is_covered else None
    )
    if opened:
        selection = selection._replace(choice=None, lit=())
    focus = ("sheet-title" if opened else next_control(view, selection)) * asked.takes_focus
    show = "tip" if selection.tip and not selection.choice else asked.sheet or ""
    framed = _game_info(pov, seen, str(selection.choice or ""), show, is_covered)
    prompt = speech.prompt(pov, view, selection, is_covered)
    lessons = [] if asked.sheet else list(lessons_at(pov, view).values())
    said = speech.announcement(view, pov.viewer, asked, selection, remarks, prompt)
    is_new = asked.first_new is not None  # or a lesson would be read aloud at every look
    shown = scene(pov, view, selection, asked, focus, remarks, extra.drawn)
    return Screen(
        framed,
        shown,
        Speech(
            asked.notice,
            prompt,
            lessons,
            " ".join([said, *lessons * is_new]),
            offers_resume=_is_untouched(view, seen) and resumable_from(pov.game) is not None,
        ),
        None if opened else controls(pov, view, selection, focus, framed.occasion),
        sheet(opened, pov, view, remarks, asked.origin) if opened else None,
        SafeString(hand_picture(view.hand) if opened and shown.beats else ""),
        extra.open_hands,
        focus,
    )


def _needs_cover(pov: PointOfView, view: SeatView, asked: ScreenOptions) -> bool:
    hides_hands = pov.is_shared and not pov.game.open_hands and not view.end
    return hides_hands and asked.uncovered != view.seat


def _is_untouched(view: SeatView, now: Seen) -> bool:
    return now.round_number == 1 and all(event.seat != view.seat for event in view.events)


def _with_news(asked: ScreenOptions, view: SeatView, now: Seen) -> ScreenOptions:
    """Works out which moves and remarks are new to the player."""
    if asked.seen is not None:
        if asked.seen.round_number != now.round_number:
            return asked._replace(first_new=0, first_new_remark=0)
        first_new = asked.seen.moves if asked.seen.moves < now.moves else None
        return asked._replace(first_new=first_new, first_new_remark=asked.seen.remarks)
    if asked.is_returning or (not asked.takes_focus and _is_untouched(view, now)):
        own = [index for index, event in enumerate(view.events) if event.seat == view.seat]
        return asked._replace(first_new=own[-1] + 1 if own else 0)
    return asked
