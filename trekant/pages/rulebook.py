"""The rules on Regler, in order. People send their addresses, so an anchor must never change."""

from typing import NamedTuple

from games.engine import Rules
from games.words.house_rules import departures, differences


class Rule(NamedTuple):
    anchor: str  # also names its text in templates/pages/rulebook.html
    question: str
    changed_by: tuple[str, ...] = ()  # the house rules that make that text untrue

    @property
    def template(self) -> str:
        return f"pages/rulebook.html#{self.anchor}"

    def exceptions(self, target: int | None, rules: Rules) -> list[str]:
        """What holds instead at a table with this length and these rules."""
        own = Rules(**{key: getattr(rules, key) for key in self.changed_by if key != "target"})
        return departures(target, own) if "target" in self.changed_by else differences(own)


_COSTS = ("draw_cost", "pass_cost", "empty_pass_cost")
_BONUSES = ("opening_bonus", "bridge", "hexagons", "going_out", "blocked")

RULEBOOK = (
    Rule("brikkerne", "Hvor mange brikker får vi?", ("hand",)),
    Rule("start", "Hvem starter?", ("opening_bonus",)),
    Rule("laeg", "Hvor må brikken ligge?"),
    Rule("spids", "Skal spidsen også passe?"),
    Rule("spejlvendt", "Må tallene stå spejlvendt?"),
    Rule("traek", "Hvad koster det at trække?", ("draws", *_COSTS)),
    Rule("frivilligt", "Må jeg trække frivilligt?"),
    Rule("tom-pulje", "Hvad nu, hvis puljen er tom?", _COSTS),
    Rule("bro", "Er det en bro?", ("bridge",)),
    Rule("sekskant", "Hvad giver en sekskant?", ("hexagons",)),
    Rule("to-sekskanter", "Hvad giver to sekskanter?", ("hexagons",)),
    Rule("slut", "Hvad giver det at gå ud?", ("going_out",)),
    Rule("laast", "Hvad nu, hvis ingen kan lægge?", ("blocked",)),
    Rule("vinder", "Hvem vinder?", ("target",)),
    Rule("point", "Alle point i én tabel", (*_COSTS, *_BONUSES)),
    Rule("andre-udgaver", "Hvad siger min æske?"),
)
