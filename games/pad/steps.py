"""A step is what the pad asks for now, and what each of its buttons does.

A button's action is a row for the journal, or else "?" and a draft. A draft is the beginning of a
row, such as "tile 2 34", and its last word is what is being typed. Without scripts it lives in the
address. static/pad/steps.js takes the same steps in the page.
"""

import re
from dataclasses import dataclass, field

from games.engine.rules import PLAYER_COUNTS
from games.engine.tiles import TILES
from games.words.terms import listed, number

from .entries import ENDS, MOVES, NO_HAND, SEAT, SEATS, TAP_ID
from .store import MOST_TAPS, LoadedPad
from .totals import PadRound
from .words import description, say

_TILE_KEYS, _NUMBER_KEYS = "012345", "0123456789"
_MOST_DIGITS = 3  # in a sum or an adjustment
ROOM_FOR_A_MATCH = 1000  # taps
_HAND = f"(?:=[0-9]{{1,3}}|(?:[0-5]{{3}}){{1,{len(TILES)}}})"
_DRAFT = re.compile(
    f"(?:(?:fix|before) {TAP_ID} )?(?:tile(?: {SEAT} [0-5]{{0,2}})?"
    f"|adjust(?: {SEAT} [0-9]{{0,3}})?|out"
    f"|(?:out {SEAT}|blocked)(?: {_HAND}){{0,5}} (?:=[0-9]{{0,3}}|[0-5]{{0,{3 * len(TILES)}}}))"
    f"|turn|players|(?:name|join) {SEAT}"
)


@dataclass
class Step:
    panel: str
    heading: str = ""
    hint: str = ""
    seat: int | None = None  # whom it is about
    # A button that is left out is hidden, and one with no action is disabled.
    actions: dict[str, str] = field(default_factory=dict)
    choices: dict[int, str] = field(default_factory=dict)  # what each seat's name does
    suggests: str = ""  # the button to light
    may_be_blocked: bool = False  # then the hint has a link to that rule
    tiles: list[str] = field(default_factory=list)  # as typed so far
    figure: str = ""  # a number, as typed so far
    key: str = ""  # the line that is being corrected
    is_resting: bool = False  # nothing is asked but the next move


def step_for(pad: LoadedPad, draft: str) -> Step:
    """Return the step that a draft has reached. One that no longer fits the pad is dropped."""
    words = draft.split(" ") if _DRAFT.fullmatch(draft) else [""]
    how, key = words[:2] if words[0] in ("fix", "before") else ("", "")
    if current := pad.totals.round_with(key) if key else pad.totals.current:
        return _Steps(pad, current, how, key).at(*words[2 if key else 0 :])
    return step_for(pad, "")


class _Steps:
    """These are the steps of a new entry, or of one that replaces or precedes the line `key`."""

    def __init__(self, pad: LoadedPad, current: PadRound, how: str, key: str) -> None:
        self.pad, self.totals, self.names, self.round = pad, pad.totals, pad.names, current
        self.how, self.key, self.place = how, key, f"{how} {key} " if key else ""
        self.corrected = pad.journal.entry(key) if how == "fix" else None

    def at(self, kind: str, *words: str) -> Step:
        if self.round.has_ended and not self.key and kind in ("tile", *ENDS):
            return self.resting()  # Another device has ended the round meanwhile.
        match kind, words:
            case "tile", (seat, typed):
                return self.tile(int(seat), typed)
            case "tile", ():
                step = self.who("who_was_forgotten", self.round.dealt, "tile")
                if following := self.pad.journal.entry(self.key):
                    step.hint = say("goes_before", description(following, self.names))
                return step
            case "adjust", (seat, typed):
                return self.points(int(seat), typed)
            case "adjust", ():
                return self.who("who_gets_points", [*self.totals.standing], "adjust")
            case "out", ():
                return self.who_is_out()
            case "out", (seat, *hands, typed):
                return self.hand(int(seat), hands, typed)
            case "blocked", (*hands, typed):
                return self.hand(None, hands, typed)
            case "turn", ():
                return self.whose_turn({"back": "?"})
            case "players", ():
                return self.players()
            case "name" | "join", (seat,):
                heading = say("rename" if kind == "name" else "who_comes")
                actions = {"back": "?players", "save": f"{kind} {seat}"}
                return Step("name", heading, "", int(seat) if kind == "name" else None, actions)
        return self.resting()

    def resting(self) -> Step:
        if self.round.turn is not None and not self.totals.is_over:
            return self.tile(self.round.turn, "")
        tools = self.tools("", "")
        if end := next((line for line in self.round.lines if line.entry.kind in ENDS), None):
            tools["forgot"] = f"?before {end.key} tile"
        if self.totals.is_over:
            has_room = len(self.pad.journal.rows) <= MOST_TAPS - ROOM_FOR_A_MATCH
            tools |= {"go_on": "?turn", "rematch": "rematch" if has_room else ""}
            step = Step("over", actions=tools)
        else:
            step = self.whose_turn(tools)
        step.is_resting = True
        return step

    def tools(self, start: str, typed: str) -> dict[str, str]:
        """Return the actions that lead back. `start` is the draft before what has been typed."""
        erase = f"?{self.place}{start}{typed[:-1]}" if typed else ""
        if not self.key:
            tap = self.pad.journal.undoable_tap
            return {"undo": erase or (tap and f"undo {tap}")}
        if typed or not self.corrected:
            return {"back": "?", "undo": erase}
        tools = {"back": "?", "remove": f"fix {self.key}"}
        # An adjustment may stand after the round's end, where a tile would open the next round.
        is_in_round = self.corrected.kind != "adjust"
        return tools | ({"forgot": f"?before {self.key} tile"} if is_in_round else {})

    def keys(self, digits: str, start: str, typed: str, most: int) -> dict[str, str]:
        draft = f"?{self.place}{start}{typed}"
        return {f"key{digit}": draft + digit if len(typed) < most else "" for digit in digits}

    def who(self, phrase: str, seats: list[int], kind: str) -> Step:
        choices = {seat: f"?{self.place}{kind} {seat} " for seat in seats}
        return Step("who", say(phrase), actions={"back": "?"}, choices=choices)

    def whose_turn(self, tools: dict[str, str]) -> Step:
        totals, current = self.totals, self.round
        if current.has_begun and not current.has_ended:
            heading, seats = say("whose_turn"), current.playing
        else:
            heading = say("who_opens", len(totals.rounds) + current.has_ended)
            seats = totals.present
        best = max(totals.standing.values())
        leaders = [self.names[seat] for seat, total in totals.standing.items() if total == best]
        is_tied = current.has_ended and len(leaders) > 1 and best >= (totals.target or best + 1)
        hint = say("tied", listed(leaders), number(best)) if is_tied else ""
        return Step("who", heading, hint, None, tools, {seat: f"turn {seat}" for seat in seats})

    def tile(self, seat: int, typed: str) -> Step:
        start, old, name = f"tile {seat} ", self.corrected, self.names[seat]
        actions = self.tools(start, typed) | self.keys(_TILE_KEYS, start, typed, 2)
        if len(typed) == 2:
            mark = old.details[1:] if old and old.kind == "tile" else ()
            for digit in _TILE_KEYS:
                tile = "".join(sorted(typed + digit))
                actions[f"key{digit}"] = " ".join([f"{self.place}{start}{tile}", *mark])
        actions |= {kind: f"{self.place}{kind} {seat}" for kind in ("draw", "pass")}
        step = Step("keys", say("what_was_laid", name), say("type_tile"), seat, actions)
        step.tiles = [typed]
        for each in self.round.dealt if self.key else self.round.playing:
            if typed or self.how == "before":
                step.choices[each] = f"?{self.place}tile {each} {typed}"
            elif old:
                step.choices[each] = " ".join([f"{self.place}{old.kind} {each}", *old.details])
            else:
                step.choices[each] = f"turn {each}"
        if old:
            step.heading, step.hint, step.key = say("correct"), say("type_anew"), self.key
        elif not self.key:
            step.heading = say("has_turn" if self.round.laid else "opens", name)
            advice, step.suggests = self.advice()
            step.hint = say(advice, "-".join("".join(self.round.laid[-1:])))
            step.may_be_blocked = advice in ("seems_blocked", "seems_empty")
            step.actions["end"], step.is_resting = "?out", True
        return step

    def advice(self) -> tuple[str, str]:
        """Return a phrase and a button to light, from the pad's own count of hands and the pool."""
        current = self.round
        last = current.lines[-1].entry if current.lines else None
        if last and last.kind == "tile" and last.seat is not None:
            suggests = "end" if current.hand_sizes[last.seat] <= 0 else ""
            if current.laid.count(last.details[0]) > 1:
                return "repeat", suggests
            if suggests:
                return "seems_out", suggests
        if current.passes >= len(current.playing):
            return "seems_blocked", "end"
        if not current.pool_size:
            return "seems_empty", "pass" if current.draws else ""
        if current.draws >= current.prices.draws:
            return "should_pass", "pass"
        return "type_tile", ""

    def points(self, seat: int, typed: str) -> Step:
        start = f"adjust {seat} "
        actions = self.keys(_NUMBER_KEYS, start, typed, _MOST_DIGITS)
        if self.key and not typed:
            actions |= self.tools(start, typed)
        else:
            actions |= {"back": "?", "undo": typed and f"?{self.place}{start}{typed[:-1]}"}
            for button, sign in (("plus", "+"), ("minus", "-")):
                actions[button] = typed and f"{self.place}{start}{sign}{int(typed)}"
        heading = say("how_many_points", self.names[seat])
        return Step("keys", heading, "", seat, actions, figure=typed or "0", key=self.key)

    def who_is_out(self) -> Step:
        step = Step("who", say("who_is_out"), may_be_blocked=True, key=self.key)
        step.actions = self.tools("", "") if self.key else {"back": "?"}
        step.actions["blocked"] = self.after_hands(None, [])
        step.choices = {seat: self.after_hands(seat, []) for seat in self.round.playing}
        moves = [line.entry for line in self.round.lines if line.entry.kind in MOVES]
        if last := self.corrected or (moves[-1] if moves else None):
            step.suggests = f"choice{last.seat}" if last.kind in ("tile", "out") else "blocked"
        return step

    def holders(self, out: int | None) -> list[int]:
        return [seat for seat in self.round.playing if seat != out]

    def after_hands(self, out: int | None, hands: list[str]) -> str:
        """Return the action that asks for the next hand, or ends the round once all are given."""
        start, holders = self.place + _ending(out), self.holders(out)
        if len(hands) < len(holders):
            # A correction begins with each hand as it was.
            earlier = dict(enumerate(self.corrected.details if self.corrected else ()))
            seat = holders[len(hands)]
            is_known = self.corrected and seat != self.corrected.seat
            typed = earlier.get(seat, "") if is_known else ""
            return " ".join([f"?{start}", *hands, re.sub(f"[,{NO_HAND}]", "", typed)])
        held = dict(zip(holders, map(_spelled, hands), strict=True))
        seats = range(max(self.totals.order) + 1)
        return " ".join([start, *("=0" if s == out else held.get(s, NO_HAND) for s in seats)])

    def hand(self, out: int | None, hands: list[str], typed: str) -> Step:
        holders = self.holders(out)
        if len(hands) >= len(holders):
            return self.who_is_out()
        seat, start = holders[len(hands)], " ".join([_ending(out), *hands, ""])
        step = Step("keys", say("what_is_left", self.names[seat]), seat=seat)
        if typed.startswith("="):
            step.hint, step.figure, is_whole = say("type_sum"), typed[1:] or "0", len(typed) > 1
            step.actions = self.keys(_NUMBER_KEYS, start, typed, 1 + _MOST_DIGITS)
        else:
            total, is_whole = sum(map(int, typed)), bool(typed) and len(typed) % 3 == 0
            step.hint = say("hand_sum", total) if typed else say("type_hand")
            step.tiles = _in_threes(typed) or [""]
            step.actions = self.keys(_TILE_KEYS, start, typed, 3 * len(TILES))
            step.actions["sum"] = f"?{self.place}{start}="
        onward = "next" if len(hands) + 1 < len(holders) else "done"
        step.actions |= {
            "back": f"?{self.place}{start[:-1] if hands else 'out'}",
            "undo": typed and f"?{self.place}{start}{typed[:-1]}",
            onward: self.after_hands(out, [*hands, typed]) if is_whole else "",
        }
        step.suggests = onward if is_whole else ""
        return step

    def players(self) -> Step:
        totals, order = self.totals, self.totals.order
        actions = {"close": "?"}
        for place, seat in enumerate(order):
            moved = [*order[: place - 1], seat, order[place - 1], *order[place + 1 :]]
            actions[f"rename{seat}"] = f"?name {seat}"
            actions[f"up{seat}"] = " ".join(["order", *map(str, moved)]) if place else ""
            if seat in totals.gone:
                actions[f"return{seat}"] = f"join {seat}"
            else:
                can_leave = len(totals.present) > min(PLAYER_COUNTS)
                actions[f"leave{seat}"] = f"leave {seat}" if can_leave else ""
        if free := [seat for seat in SEATS if seat not in order]:
            actions["add"] = f"?join {free[0]}"
        if totals.played and not totals.is_over:
            actions["finish"] = "finish"
        return Step("players", say("players"), actions=actions)


def _ending(out: int | None) -> str:
    return "blocked" if out is None else f"out {out}"


def _in_threes(digits: str) -> list[str]:
    return re.findall(".{1,3}", digits)


def _spelled(hand: str) -> str:
    """Write a hand that has been typed as the journal has it."""
    return hand if hand[0] == "=" else ",".join("".join(sorted(t)) for t in _in_threes(hand))


def draft_to_correct(pad: LoadedPad, key: str) -> str:
    if not (entry := pad.journal.entry(key)):
        return ""
    kind = "adjust" if entry.kind == "adjust" else "tile"
    return f"fix {key} out" if entry.kind in ENDS else f"fix {key} {kind} {entry.seat} "


def draft_after(action: str) -> str:
    """Return the draft that follows a row. The list of players stays open for the next change."""
    return "players" if action.startswith(("name", "join", "leave", "order", "length")) else ""
