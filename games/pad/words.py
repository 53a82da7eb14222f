"""These are the pad's Danish sentences. The page gets the same phrases, for static/pad/words.js."""

from collections.abc import Sequence

from games.words import names as naming
from games.words.terms import listed, number

from .entries import Change, Entry
from .totals import Line, ranked, winner_of

PHRASES = {
    # What an entry says, by its kind.
    "tile": "{0} lagde {1}",
    "draw": "{0} trak en brik",
    "pass": "{0} meldte pas",
    "turn": "{0} fik turen",
    "adjust": "{0} fik en justering",
    "out": "{0} lagde sin sidste brik",
    "blocked": "Spillet blev låst",
    "leave": "{0} gik hjem",
    "join": "{0} kom med",
    "order": "I byttede plads",
    "length": "I ændrede kampens længde",
    "finish": "I afsluttede kampen",
    "rematch": "I begyndte en omkamp",
    # How a line's points came about.
    "first": "Rundens første brik",
    "opening": "{0} + {1} for at åbne",
    "bridge": "{0} + {1} for en bro",
    "hexagon": "{0} + {1} for en sekskant",
    "hexagons2": "{0} + {1} for to sekskanter",
    "hexagons3": "{0} + {1} for tre sekskanter",
    "again": "{0}. gang i denne tur",
    "empty": "Puljen var tom",
    "others": "{0} + {1} for de andres brikker",
    "lightest": "Mindst på hånden: {0}",
    "lightest_each": "Til hver af {0}, der har mindst på hånden",
    "level": "Alle havde lige meget på hånden",
    # What a change did.
    "fixed": "Rettet: {0}.",
    "removed": "Slettet: {0}.",
    "inserted": "Sat ind: {0}.",
    "undone": "Fortrudt: {0}.",
    "restored": "Som før: {0}.",
    # What the pad asks, and suggests.
    "welcome": "Velkommen til bordet",
    "welcome_back": "Omkamp! {0}",
    "opens": "{0} åbner",
    "has_turn": "{0} har turen",
    "who_opens": "Hvem åbner runde {0}?",
    "whose_turn": "Hvem har turen?",
    "who_is_out": "Hvem lagde sin sidste brik?",
    "who_was_forgotten": "Hvem lagde den glemte brik?",
    "goes_before": "Den sættes ind før linjen »{0}«.",
    "who_gets_points": "Hvem skal have flere eller færre point?",
    "what_was_laid": "Hvad lagde {0}?",
    "what_is_left": "Hvad har {0} tilbage?",
    "how_many_points": "Justér point for {0}",
    "correct": "Ret linjen",
    "players": "Spillere og længde",
    "rename": "Ret navnet",
    "who_comes": "Hvem kommer?",
    "type_tile": "Tryk på brikkens tre tal.",
    "type_anew": "Tast den rigtige brik, eller tryk på det rigtige navn.",
    "type_hand": "Tast brikkerne en ad gangen.",
    "type_sum": "Tast summen.",
    "hand_sum": "I alt {0} point.",
    "typed": "Tastet: {0}",
    "nothing": "intet",
    "repeat": "{0} er lagt før i runden. Fortryd, hvis det var en fejl.",
    "seems_out": "Var det den sidste brik? Så tryk på Afslut runden.",
    "seems_blocked": "Alle har meldt pas.",
    "seems_empty": "Puljen burde være tom nu.",
    "should_pass": "Passer brikken ikke, så meld pas.",
    "tied": "{0} står lige med {1} point, så I spiller en runde mere.",
    # How things stand.
    "gone": "gået hjem",
    "waiting": "fra næste runde",
    "round": "Runde {0}",
    "to_target": "{0}, til {1} point.",
    "one_round": "{0}, kun denne runde.",
    "won_match": "{0} vandt kampen!",
    "won_round": "{0} vandt runden!",
    "drawn": "Uafgjort",
    "wins": "Sejre: {0}",
    "match": "Kamp {0}: {1}",
    "led_throughout": "Føringen skiftede aldrig.",
    "lead_changed_once": "Føringen skiftede én gang.",
    "lead_changed": "Føringen skiftede {0} gange.",
    "shared": "🔺 Trekantdomino: {0}",
    # Why something cannot be written.
    "full": "Pointblokken er fuld, så det blev ikke skrevet. Start en ny.",
    "no_name": naming.MISSING,
    "long_name": naming.TOO_LONG.format(naming.LONGEST),
    "taken_name": naming.TAKEN,
}


def say(phrase: str, *parts: object) -> str:
    return PHRASES[phrase].format(*parts) if phrase else ""


def description(entry: Entry, names: Sequence[str]) -> str:
    name = "" if entry.seat is None else names[entry.seat]
    return say(entry.kind, name, "-".join(entry.details[0]) if entry.kind == "tile" else "")


def breakdown(line: Line, names: Sequence[str]) -> str:
    if line.why == "lightest":
        phrase = "lightest_each" if len(line.seats) > 1 else "lightest"
        return say(phrase, listed([names[seat] for seat in line.seats]))
    return say(line.why, *line.figures)


def confirmation(change: Change, names: Sequence[str]) -> str:
    """Say what a correction, a removal, an insertion or an undo did."""
    how, _, before, after = change
    if how == "undo":
        phrase = "restored" if after else "undone"
    else:
        phrase = "inserted" if how == "before" else "fixed" if after else "removed"
    entry = after or before
    return say(phrase, description(entry, names)) if entry else ""


def outcome(standing: dict[int, int], names: Sequence[str], *, is_one_round: bool) -> str:
    if (winner := winner_of(standing)) is None:
        return say("drawn")
    return say("won_round" if is_one_round else "won_match", names[winner])


def ranking(counts: dict[int, int], names: Sequence[str]) -> str:
    """List points or wins, the most first, as in "Mormor 212, Emma 187"."""
    return ", ".join(f"{names[seat]} {number(count)}" for seat, count in ranked(counts))
