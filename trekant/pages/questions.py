"""The questions on Spørgsmål: one source for the page and for its structured data."""

from html import unescape
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.html import strip_tags
from django.utils.safestring import SafeString

from .facts import FACTS, FAMILY


class Question(NamedTuple):
    anchor: str  # also names its answer in templates/pages/answers.html
    text: str
    diagram: str = ""

    def answer(self) -> SafeString:
        facts = {"rules": FACTS, "family": FAMILY}
        return render_to_string(f"pages/answers.html#{self.anchor}", facts)

    def plain_answer(self) -> str:
        return " ".join(unescape(strip_tags(self.answer())).split())


QUESTIONS = (
    Question("triominos", "Er trekantdomino det samme som Triominos?"),
    Question("gratis", "Er det gratis?"),
    Question("brikker", "Hvor mange brikker er der?"),
    Question("laeg-en-brik", "Hvordan lægger jeg en brik?", "edge"),
    Question("passer-ikke", "Hvorfor passer min brik ikke?", "mirror"),
    Question("sekskant", "Hvad er en sekskant?", "hexagon"),
    Question("bro", "Hvad er en bro?", "bridge"),
    Question("kan-ikke-laegge", "Hvad gør jeg, hvis jeg ikke kan lægge?"),
    Question("rundens-slutning", "Hvordan slutter en runde?"),
    Question("husregler", "Kan jeg spille en kortere kamp eller med andre regler?"),
    Question("dagens-runde", "Hvad er dagens runde?"),
    Question("gemt", "Bliver mit spil gemt?"),
    Question("snyd", "Snyder computeren?"),
    Question("gennemgang", "Kan jeg se, hvad jeg kunne have gjort bedre?"),
    Question("venner", "Kan jeg spille med familie og venner?"),
    Question("udebliver", "Hvad sker der, hvis en spiller ikke kommer tilbage?"),
    Question("mistet-bord", "Hvorfor kan jeg ikke finde mit bord?"),
)
