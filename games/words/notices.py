"""Why something a player asked for did not happen."""

from enum import Enum


class Notice(Enum):
    STALE = "Bordet havde ændret sig i mellemtiden. Her er stillingen nu."
    MALFORMED = "Det tryk forstod vi ikke. Intet er ændret."
    ILLEGAL_PLACEMENT = "Brikken kan ikke ligge der. Intet er ændret."
    MUST_PLACE = "Du har en brik, der passer, så du skal lægge."
    MUST_DRAW = "Du skal trække fra puljen, før du må melde pas."
    MUST_PASS = "Du kan ikke trække flere brikker i denne tur."
    NOT_A_CHOICE = "Den brik kan du ikke vælge nu."
    NOTHING_TO_UNDO = "Der er ikke noget at fortryde i denne runde."
    ROUND_OVER = "Runden er slut, så den kan ikke ændres."
    ROUND_NOT_OVER = "Runden er ikke slut endnu."
    GAME_OVER = "Det spil er slut."
    MATCH_IN_PROGRESS = "Du er allerede i gang med en kamp. Her er den."
    BAD_SETUP = "Vælg en til tre modstandere og et niveau."
    UNKNOWN_GAME = "Vi kan ikke finde det spil i denne browser. Tjek, at cookies er slået til."
    DAMAGED = "Dit gemte spil kan desværre ikke åbnes, men du kan starte et nyt."

    @property
    def code(self) -> str:
        """How a notice survives a redirect."""
        return self.name.lower()

    @classmethod
    def from_code(cls, code: str) -> "Notice | None":
        return cls.__members__.get(code.upper())
