"""The content pages. Routes and the sitemap come from this list."""

from typing import NamedTuple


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
