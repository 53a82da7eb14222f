"""The screen holds the plain values that templates/play/game.html shows of one seat's view."""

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
from games.tables.modes import ModeLabels, labels_of
from games.tables.point_of_view import PointOfView, faces_at
from games.tables.solo import resumable_from
from games.tables.turns import Seen, lesson_at, offers_sound
from games.variants import in_force
from games.words.house_rules import match_or_round
from games.words.ida import Remark
from games.words.notices import Notice
from games.words.prompts import Lesson
from games.words.tablemates import ROUND_OVER, YOUR_TURN, LogNote, waiting_for

from . import speech
from .controls import Controls, controls_of, next_control
from .selection import (
    NOTHING,
    Aids,
    ScreenOptions,
    Selection,
    SheetName,
    selection_for,
    slot_buttons,
)
from .sheets import Sheet, sheet_of

_STYLES = ("big_tiles", "slow_tempo", "sound", "letter_keys")


class GameInfo(NamedTuple):
    """These are the facts about a game that its page shows or sends back."""

    id: int
    url: str
    version: int
    revision: int
    round_number: int
    seat: int
    seen: str
    title: str
    caption: str
    style: str  # the player's settings that the page acts on, as classes
    names: tuple[str, ...]
    is_together: bool
    is_live: bool
    awaits_others: bool
    uncovered: int | None  # on a shared device, the seat whose hand is shown
    mode_labels: ModeLabels | None
    variant: Variant

    def rules_query(self) -> str:
        """Return the query that makes Regler describe this game's rules."""
        house_rules = None if self.mode_labels else in_force(self.variant)
        return house_rules.query if house_rules else ""


class Scene(NamedTuple):
    """The scene is the table, the scoreboard and the log, with the moves to play back."""

    seats: SafeString
    board: SafeString
    log: SafeString
    players: int
    pool_size: int
    is_over: bool
    beats: SafeString  # JSON, fit for an attribute in single quotes


class Screen(NamedTuple):
    game: GameInfo
    scene: Scene
    controls: Controls | None  # None while a sheet is open
    sheet: Sheet | None
    notice: str
    prompt: str
    lesson: Lesson | None
    offers_sound: bool
    announcement: str  # for a screen reader
    offers_resume: bool  # of a match that was just given up for this one
    resting_hand: SafeString  # shown while moves are played back, before a sheet opens
    open_hands: list[tuple[str, SafeString]]
    focus: str  # an element's id
    # A live page sends these two back, to keep its tile and its sheet after another's move.
    choice: str
    show: str


def screen_of(
    pov: PointOfView, options: ScreenOptions | None = None, current: Round | None = None
) -> Screen:
    """Build the screen. Pass `current` if the round is replayed already."""
    current, options = current or pov.current_round(), options or ScreenOptions(takes_focus=False)
    view = current.view(pov.seat.index)
    is_covered = _needs_cover(pov, view, options)
    if is_covered:
        view = view._replace(hand=0, just_drawn=None)
        options = options._replace(choice=NOTHING, tip=False)
    # These two are all that a player may know beyond the seat's view.
    drawn = {} if is_covered else _own_draws(current, view.seat)
    open_hands = _open_hands(pov, current) if pov.game.open_hands else []

    selection = selection_for(view, Aids.of(pov.player), options, pov.tip)
    if options.choice not in ("", NOTHING) and not selection.choice and options.takes_focus:
        options = options._replace(notice=Notice.NOT_A_CHOICE)
    notes = pov.notes()
    seen = Seen(pov.round_number, len(view.events), len(notes))
    options = _with_news(options, view, seen)
    if selection.misfit and view.to_move and not options.takes_focus and options.first_new:
        # The turn has just come, which matters more than why the held tile does not fit.
        selection = selection_for(view, Aids.of(pov.player), options._replace(choice=""))
    result = SheetName.ONWARD if options.leads_home else SheetName.RESULT
    sheet_name = options.sheet or (result if view.end else SheetName.COVER if is_covered else None)
    if sheet_name:
        selection = selection._replace(choice=None, lit=())
    focus = ""
    if options.takes_focus:
        focus = "sheet-title" if sheet_name else next_control(view, selection)

    info = _game_info(pov, seen, is_covered)
    is_untouched = _is_untouched(view, seen)
    remark = speech.idas_remark(pov, view, options, info.mode_labels, is_untouched=is_untouched)
    scene = _scene(pov, view, selection, options, focus, notes, drawn, remark)
    prompt = speech.prompt(pov, view, selection, is_covered)
    lesson = None if sheet_name else lesson_at(pov, view)
    announcement = speech.announcement(view, pov.viewer, options, selection, notes, prompt)
    if remark:
        announcement += f" Ida siger: {remark.text}"
    if lesson and options.first_new is not None:  # It is read after a move, not at every look.
        announcement += f" {lesson.text}"
    return Screen(
        game=info,
        scene=scene,
        controls=None if sheet_name else controls_of(pov, view, selection, focus, info.mode_labels),
        sheet=sheet_of(sheet_name, pov, view, notes, options.origin) if sheet_name else None,
        notice=options.notice,
        prompt=prompt,
        lesson=lesson,
        offers_sound=not sheet_name and offers_sound(pov, view),
        announcement=announcement,
        offers_resume=is_untouched and resumable_from(pov.game) is not None,
        resting_hand=SafeString(hand_picture(view.hand) if sheet_name and scene.beats else ""),
        open_hands=open_hands,
        focus=focus,
        choice=str(selection.choice or ""),
        show="tip" if selection.tip and not selection.choice else options.sheet or "",
    )


def _needs_cover(pov: PointOfView, view: SeatView, options: ScreenOptions) -> bool:
    """Tell whether the hand must be hidden until its holder has been handed the device."""
    hides_hands = pov.is_shared and not pov.game.open_hands and not view.end
    return hides_hands and options.uncovered != view.seat


def _own_draws(current: Round, seat: int) -> dict[int, Tile]:
    """Return the tiles that the seat has drawn, by the index of the event."""
    draws = [(index, e.seat) for index, e in enumerate(current.events) if e.move is DRAW]
    in_order = zip(draws, current.deal.pool, strict=False)
    return {index: tile for (index, drawer), tile in in_order if drawer == seat}


def _open_hands(pov: PointOfView, current: Round) -> list[tuple[str, SafeString]]:
    others = [seat for seat in pov.held if seat is not pov.seat]
    return [(seat.name, SafeString(hand_picture(current.view(seat.index).hand))) for seat in others]


def _is_untouched(view: SeatView, now: Seen) -> bool:
    """Tell whether the player has yet to make their first move of the match."""
    return now.round_number == 1 and all(event.seat != view.seat for event in view.events)


def _with_news(options: ScreenOptions, view: SeatView, now: Seen) -> ScreenOptions:
    """Fill in which moves and notes are new to the player."""
    if options.seen is not None:
        if options.seen.round_number != now.round_number:
            return options._replace(first_new=0, first_new_note=0)
        first_new = options.seen.moves if options.seen.moves < now.moves else None
        return options._replace(first_new=first_new, first_new_note=options.seen.notes)
    has_come = options.is_arrival or not options.takes_focus
    if options.is_returning or (has_come and _is_untouched(view, now)):
        own = [index for index, event in enumerate(view.events) if event.seat == view.seat]
        return options._replace(first_new=own[-1] + 1 if own else 0)
    return options


def _game_info(pov: PointOfView, seen: Seen, is_covered: bool) -> GameInfo:
    game, seat = pov.game, pov.seat
    labels = labels_of(seat)
    return GameInfo(
        id=game.pk,
        url=game.get_absolute_url(),
        version=game.version,
        revision=game.revision,
        round_number=seen.round_number,
        seat=seat.index,
        seen=str(seen),
        title=_title(pov),
        caption=labels.caption if labels else _caption(pov),
        style=" ".join(each.replace("_", "-") for each in _STYLES if getattr(pov.player, each)),
        names=pov.viewer.names,
        is_together=game.is_together,
        is_live=pov.is_live,
        awaits_others=game.turn != seat.index,
        uncovered=seat.index if pov.is_shared and not is_covered else None,
        mode_labels=labels,
        variant=game.variant,
    )


def _title(pov: PointOfView) -> str:
    game = pov.game
    if not pov.is_live:
        return "Dit spil"
    if game.turn is None:
        is_over = game.status == Game.Status.FINISHED
        return f"{match_or_round(game.target).capitalize()} er slut" if is_over else ROUND_OVER
    return YOUR_TURN if pov.has_turn else waiting_for(game.seat_list[game.turn].label)


def _caption(pov: PointOfView) -> str:
    game = pov.game
    parts = [f"Runde {pov.round_number}" if game.target else "Én runde"]
    if not game.is_together:
        parts.append(LEVELS[game.seat_list[-1].level].label)
    elif any(seat.earlier_wins for seat in game.seat_list):
        wins = "–".join(str(seat.wins) for seat in game.seat_list)
        parts.append(f"Sejre: {wins}")
    return " · ".join(parts)


def _scene(
    pov: PointOfView,
    view: SeatView,
    selection: Selection,
    options: ScreenOptions,
    focus: str,
    notes: Sequence[LogNote],
    drawn: dict[int, Tile],
    remark: Remark | None,
) -> Scene:
    viewer, faces, first_new = pov.viewer, faces_at(pov), options.first_new
    notes = [each for each in notes if each.round_number == pov.round_number]
    shows_reach = view.to_move and not selection.unaided
    has_prompts = selection.is_plain and bool(view.table.tiles) and not options.notice
    table = board(
        view,
        buttons=slot_buttons(view, selection, Aids.of(pov.player), focus, has_prompts=has_prompts),
        preview=selection.preview,
        marks=selection.marks(view),
        first_new=None if first_new is None else first_played(view, first_new),
        faces=faces,
        gathers=options.leads_home,
        reach=[each.cell for each in view.placements()] if shows_reach else None,
    )
    played = [] if first_new is None else beats(view, viewer, first_new, drawn)
    log = scoreboard.log_items(view, viewer, notes, first_new, was_away=options.is_returning)
    return Scene(
        SafeString(scoreboard.seats(view, viewer, faces, _new_notes(notes, options), remark)),
        SafeString(table),
        SafeString(log),
        view.players,
        view.pool_size,
        bool(view.end),
        _in_single_quotes(played) if played else SafeString(""),
    )


def _new_notes(notes: Sequence[LogNote], options: ScreenOptions) -> Sequence[LogNote]:
    """Return the notes that are new, since a phrase has its bubble only once."""
    if options.first_new_note is None:
        return notes if options.is_returning else ()
    return notes[options.first_new_note :]


def _in_single_quotes(value: object) -> SafeString:
    """Encode JSON for an attribute in single quotes, so its many double quotes stay short."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return SafeString(escape(text, quote=False).replace("'", "&#x27;"))
