"""The content pages, the rules on Regler and the questions on Spørgsmål are listed here.

People send their addresses, so a path or an anchor must never change.
"""

from html import unescape
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.html import strip_tags
from django.utils.safestring import SafeString

from games.engine import Rules
from games.words.house_rules import differences, variant_differences

from .diagrams import DIAGRAMS, Diagram
from .facts import FACTS
from .pictures import PICTURES

_COSTS = ("draw_cost", "pass_cost", "empty_pass_cost")
_BONUSES = ("opening_bonus", "bridge", "hexagons", "going_out", "blocked")


class Page(NamedTuple):
    name: str  # of its route and of its template
    path: str
    label: str  # in breadcrumbs and on its card
    title: str
    description: str
    teaser: str = ""  # on its card; a page without one has no card

    @property
    def route(self) -> str:
        return f"pages:{self.name}"

    @property
    def picture(self) -> SafeString:
        return PICTURES[self.name]


PAGES = (
    Page(
        "learn",
        "laer-spillet/",
        "Lær spillet",
        "Lær trekantdomino: regler, øvelser og gode råd",
        "Alt om trekantdomino ét sted: reglerne med tegninger, små øvelser, gode råd, opgaver, "
        "svar på spørgsmål og spillets historie.",
    ),
    Page(
        "rules",
        "regler/",
        "Regler",
        "Regler til trekantdomino – idéen, du kender fra Triominos",
        "Alle regler til trekantdomino på dansk, med tegninger: Hvem starter, hvad koster det at "
        "trække, hvornår er det en bro, og hvad siger din æske?",
        "Det hele, med tegninger",
    ),
    Page(
        "variants",
        "varianter/",
        "Varianter",
        "Varianter, husregler og børneregler",
        "Spil trekantdomino næsten som i æsken, med børneregler eller med jeres egne husregler. "
        "Se forskellene, og vælg en kort eller en lang kamp.",
        "Børneregler og husregler",
    ),
    Page(
        "guide",
        "saadan-spiller-du/",
        "Sådan spiller du",
        "Sådan spiller du, trin for trin",
        "Lær trekantdomino på få minutter med små øvelser. Se også, hvordan I spiller sammen, og "
        "hvordan computeren tænker.",
        "Kom godt i gang",
    ),
    Page(
        "strategy",
        "strategi/",
        "Strategi",
        "Strategi: gode råd, der er afprøvet",
        "Sådan vinder du oftere i trekantdomino. Vi har afprøvet hvert råd i tusindvis af kampe, "
        "og de bedste står først.",
        "Sådan vinder du oftere",
    ),
    Page(
        "questions",
        "spoergsmaal/",
        "Spørgsmål",
        "Spørgsmål og svar",
        "Hvor mange brikker er der i trekantdomino? Hvorfor passer min brik ikke? Snyder "
        "computeren? Her får du korte svar.",
        "Snyder computeren?",
    ),
    Page(
        "history",
        "historie/",
        "Historie",
        "Fra domino til trekanter: spillets historie",
        "Dominoens vej fra Kina i 1200-tallet over Frankrig til trekantede brikker på spisebordet, "
        "og hvorfor seks brikker danner en sekskant.",
        "Det begyndte i Kina",
    ),
    Page(
        "privacy",
        "privatliv/",
        "Privatliv",
        "Privatliv og cookies",
        "Præcis hvad Trekantdomino gemmer, hvilke cookies vi bruger, hvor længe, og hvordan du "
        "sletter det hele. Ingen sporing og ingen reklamer.",
    ),
)


class Rule(NamedTuple):
    anchor: str  # also names its text in templates/pages/rulebook.html
    question: str
    changed_by: tuple[str, ...] = ()  # the house rules that make that text untrue
    shown_by: tuple[str, ...] = ()  # the names of its diagrams
    varies: bool = False  # whether templates/pages/editions.html says how other editions differ

    @property
    def template(self) -> str:
        return f"pages/rulebook.html#{self.anchor}"

    @property
    def editions(self) -> str:
        return f"pages/editions.html#{self.anchor}" if self.varies else ""

    @property
    def diagrams(self) -> list[Diagram]:
        return [DIAGRAMS[name] for name in self.shown_by]

    def exceptions(self, target: int | None, rules: Rules) -> list[str]:
        """List how this rule differs at a table with this length and these rules."""
        own = Rules(**{key: getattr(rules, key) for key in self.changed_by if key != "target"})
        return variant_differences(target, own) if "target" in self.changed_by else differences(own)


RULEBOOK = (
    Rule("brikkerne", "Hvor mange brikker får vi?", ("hand",), varies=True),
    Rule("start", "Hvem starter?", ("opening_bonus",), varies=True),
    Rule("laeg", "Hvor må brikken ligge?", shown_by=("edge",)),
    Rule("spids", "Skal spidsen også passe?", shown_by=("tip",)),
    Rule("spejlvendt", "Må tallene stå spejlvendt?", shown_by=("crossed", "mirror")),
    Rule("traek", "Hvad koster det at trække?", ("draws", *_COSTS), varies=True),
    Rule("frivilligt", "Må jeg trække frivilligt?", varies=True),
    Rule("tom-pulje", "Hvad nu, hvis puljen er tom?", _COSTS, varies=True),
    Rule("bro", "Er det en bro?", ("bridge",), ("bridge", "free_tip", "two_edges")),
    Rule("sekskant", "Hvad giver en sekskant?", ("hexagons",), ("hexagon",)),
    Rule("to-sekskanter", "Hvad giver to sekskanter?", ("hexagons",), ("two_hexagons",), True),
    Rule("slut", "Hvad giver det at gå ud?", ("going_out",)),
    Rule("laast", "Hvad nu, hvis ingen kan lægge?", ("blocked",), varies=True),
    Rule("vinder", "Hvem vinder?", ("target",)),
    Rule("point", "Alle point i én tabel", (*_COSTS, *_BONUSES), varies=True),
    Rule("andre-udgaver", "Hvad siger min æske?"),
)
_RULES = {rule.anchor: rule for rule in RULEBOOK}


class FaqEntry(NamedTuple):
    anchor: str  # also names its answer in templates/pages/answers.html
    text: str
    about: str = ""  # the anchor of the rule that has the whole answer

    @property
    def rule(self) -> Rule | None:
        return _RULES[self.about] if self.about else None

    def answer(self) -> SafeString:
        return render_to_string(f"pages/answers.html#{self.anchor}", {"rules": FACTS})

    def plain_answer(self) -> str:
        return " ".join(unescape(strip_tags(self.answer())).split())


class Topic(NamedTuple):
    heading: str
    icon: str
    questions: tuple[FaqEntry, ...]


TOPICS = (
    Topic(
        "Om spillet",
        "tile",
        (
            FaqEntry("triominos", "Er trekantdomino det samme som Triominos?"),
            FaqEntry("gratis", "Er det gratis?"),
            FaqEntry("brikker", "Hvor mange brikker er der?"),
            FaqEntry("husregler", "Kan jeg spille en kortere kamp eller med andre regler?"),
        ),
    ),
    Topic(
        "Når du spiller",
        "phone",
        (
            FaqEntry("dagens-runde", "Hvad er dagens runde?"),
            FaqEntry("gemt", "Bliver mit spil gemt?"),
            FaqEntry("snyd", "Snyder computeren?"),
            FaqEntry("gennemgang", "Kan jeg se, hvad jeg kunne have gjort bedre?"),
        ),
    ),
    Topic(
        "Om reglerne",
        "book",
        (
            FaqEntry("start", "Hvem starter?", "start"),
            FaqEntry("laeg-en-brik", "Hvordan lægger jeg en brik?", "laeg"),
            FaqEntry("passer-ikke", "Hvorfor passer min brik ikke?", "spejlvendt"),
            FaqEntry("sekskant", "Hvad er en sekskant?", "sekskant"),
            FaqEntry("bro", "Hvad er en bro?", "bro"),
            FaqEntry("kan-ikke-laegge", "Hvad gør jeg, hvis jeg ikke kan lægge?", "traek"),
            FaqEntry("frivilligt", "Må jeg trække, selv om jeg kan lægge?", "frivilligt"),
            FaqEntry("rundens-slutning", "Hvordan slutter en runde?", "laast"),
        ),
    ),
    Topic(
        "Sammen med andre",
        "family",
        (
            FaqEntry("venner", "Kan jeg spille med familie og venner?"),
            FaqEntry("udebliver", "Hvad sker der, hvis en spiller ikke kommer tilbage?"),
            FaqEntry("mistet-bord", "Hvorfor kan jeg ikke finde mit bord?"),
        ),
    ),
)
FAQ = tuple(question for topic in TOPICS for question in topic.questions)
