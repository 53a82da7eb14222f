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

from .facts import FACTS, FAMILY

_COSTS = ("draw_cost", "pass_cost", "empty_pass_cost")
_BONUSES = ("opening_bonus", "bridge", "hexagons", "going_out", "blocked")


class Page(NamedTuple):
    name: str  # of its route and of its template
    path: str
    label: str  # in breadcrumbs
    title: str
    description: str

    @property
    def route(self) -> str:
        return f"pages:{self.name}"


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
    ),
    Page(
        "variants",
        "varianter/",
        "Varianter",
        "Varianter, husregler og børneregler",
        "Spil trekantdomino næsten som i æsken, med børneregler eller med jeres egne husregler. "
        "Se forskellene, og vælg en kort eller en lang kamp.",
    ),
    Page(
        "guide",
        "saadan-spiller-du/",
        "Sådan spiller du",
        "Sådan spiller du, trin for trin",
        "Lær trekantdomino på få minutter med fire små øvelser. Se også, hvad knapperne gør, "
        "hvordan I spiller sammen, og hvordan computeren tænker.",
    ),
    Page(
        "strategy",
        "strategi/",
        "Strategi",
        "Strategi: gode råd, der er afprøvet",
        "Seks råd til at vinde i trekantdomino. Vi har afprøvet hvert af dem i tusindvis af kampe "
        "og fortæller, hvad de er værd.",
    ),
    Page(
        "questions",
        "spoergsmaal/",
        "Spørgsmål",
        "Spørgsmål og svar",
        "Hvor mange brikker er der i trekantdomino? Hvorfor passer min brik ikke? Snyder "
        "computeren? Her får du korte svar.",
    ),
    Page(
        "history",
        "historie/",
        "Historie",
        "Fra domino til trekanter: spillets historie",
        "Dominoens vej fra Kina i 1200-tallet over Frankrig til trekantede brikker på spisebordet, "
        "og hvorfor seks brikker danner en sekskant.",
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

    @property
    def template(self) -> str:
        return f"pages/rulebook.html#{self.anchor}"

    def exceptions(self, target: int | None, rules: Rules) -> list[str]:
        """List how this rule differs at a table with this length and these rules."""
        own = Rules(**{key: getattr(rules, key) for key in self.changed_by if key != "target"})
        return variant_differences(target, own) if "target" in self.changed_by else differences(own)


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


class FaqEntry(NamedTuple):
    anchor: str  # also names its answer in templates/pages/answers.html
    text: str
    diagram: str = ""

    def answer(self) -> SafeString:
        facts = {"rules": FACTS, "family": FAMILY}
        return render_to_string(f"pages/answers.html#{self.anchor}", facts)

    def plain_answer(self) -> str:
        return " ".join(unescape(strip_tags(self.answer())).split())


FAQ = (
    FaqEntry("triominos", "Er trekantdomino det samme som Triominos?"),
    FaqEntry("gratis", "Er det gratis?"),
    FaqEntry("brikker", "Hvor mange brikker er der?"),
    FaqEntry("laeg-en-brik", "Hvordan lægger jeg en brik?", "edge"),
    FaqEntry("passer-ikke", "Hvorfor passer min brik ikke?", "mirror"),
    FaqEntry("sekskant", "Hvad er en sekskant?", "hexagon"),
    FaqEntry("bro", "Hvad er en bro?", "bridge"),
    FaqEntry("kan-ikke-laegge", "Hvad gør jeg, hvis jeg ikke kan lægge?"),
    FaqEntry("frivilligt", "Må jeg trække, selv om jeg kan lægge?"),
    FaqEntry("rundens-slutning", "Hvordan slutter en runde?"),
    FaqEntry("husregler", "Kan jeg spille en kortere kamp eller med andre regler?"),
    FaqEntry("dagens-runde", "Hvad er dagens runde?"),
    FaqEntry("gemt", "Bliver mit spil gemt?"),
    FaqEntry("snyd", "Snyder computeren?"),
    FaqEntry("gennemgang", "Kan jeg se, hvad jeg kunne have gjort bedre?"),
    FaqEntry("venner", "Kan jeg spille med familie og venner?"),
    FaqEntry("udebliver", "Hvad sker der, hvis en spiller ikke kommer tilbage?"),
    FaqEntry("mistet-bord", "Hvorfor kan jeg ikke finde mit bord?"),
)
