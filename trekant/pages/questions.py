"""The questions on Spørgsmål: one source for the page and for its structured data."""

from html import unescape
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.html import strip_tags
from django.utils.safestring import SafeString

from .facts import FACTS, FAMILY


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
