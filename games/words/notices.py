"""These are the notices that a player is shown, most of them refusals."""

from enum import StrEnum


class Notice(StrEnum):
    STALE = "Der er sket noget ved bordet i mellemtiden. Sådan ser det ud nu."
    UPGRADED = "Siden er blevet opdateret i mellemtiden. Sådan ser bordet ud nu."
    MALFORMED = "Det tryk forstod vi ikke. Intet er ændret."
    ILLEGAL_PLACEMENT = "Brikken kan ikke ligge der. Intet er ændret."
    MUST_PLACE = "Du har en brik, der passer, så du skal lægge den. Forsøget kostede ikke noget."
    MUST_DRAW = "Du skal trække fra puljen, før du må melde pas."
    MUST_PASS = "Du kan ikke trække flere brikker i denne tur."
    NOT_A_CHOICE = "Den brik kan du ikke vælge nu."
    NOTHING_TO_UNDO = "Der er ikke noget at fortryde i denne runde."
    ROUND_OVER = "Runden er slut, så den kan ikke ændres."
    ROUND_NOT_OVER = "Runden er ikke slut endnu."
    GAME_OVER = "Det spil, du kom fra, er slut."
    MATCH_IN_PROGRESS = "Du er allerede i gang med en kamp. Her er den."
    BAD_SETUP = "Vælg én til tre modstandere og et niveau."
    BAD_VARIANT = "Den længde eller regel kender vi ikke. Vælg en af dem på listen."
    UNKNOWN_GAME = "Vi kan ikke finde det spil blandt dine. Måske er det fra en anden telefon."
    NOT_YOUR_TURN = "Det er ikke din tur endnu."
    NO_UNDO = "Man kan ikke fortryde, når andre har set brikken."
    NO_TIPS = "Ved dette bord spiller I uden tip."
    NOT_HERE = "Det kan man ikke ved dette bord lige nu."
    HOST_ONLY = "Det er kun værten, der kan det."
    NOT_ABSENT = "Spilleren har ikke været væk længe nok til at blive afløst."
    ENOUGH_SAID = "Du kan ikke sende flere hilsner i denne runde."
    TOO_MANY_TABLES = "Du kan ikke have flere borde i gang. Afslut et af dem først."
    TABLE_FULL = "Alle pladser er taget, og spillet er gået i gang."
    SEAT_TAKEN = "Invitationen er allerede brugt eller trukket tilbage."
    WITHDRAWN = "Invitationen er trukket tilbage, og bordet er lukket."
    CLOSED = "Du har lukket bordet, og linket virker ikke længere."
    LEFT = "Du har forladt bordet."
    REMATCH_WITHOUT_YOU = "Du er ikke med i omkampen."
    OTHER_REMATCH = "Der er allerede gjort klar til omkamp, men med andre valg end dine."
    REMATCH_DECLINED = "Omkampen bliver ikke til noget."
    NO_THANKS = "Du har sagt nej tak til omkampen."
    NOT_ALL_HERE = "En af jer spiller ikke her længere, så I må lave et nyt bord."
    NO_WAY_BACK = "En computer overtog din plads ved det bord, og du kan ikke få den igen."
    SEATS_KEPT = "De ledige pladser er holdt af til andre. Spørg værten, om du kan være med."
    NO_RESERVATION = "Der er ikke længere holdt en plads til dig ved det bord."
    DECLINED = "Du har sagt nej tak, og det kan værten se."
    FAMILY_FULL = "Der er desværre ikke plads til flere i familien."
    TOO_MANY_FAMILIES = "Du kan ikke være med i flere familier. Forlad en af dem først."
    OLD_FAMILY_LINK = "Linket virker ikke længere. Bed en fra familien om et nyt."
    NOT_IN_FAMILY = "Du er ikke med i den familie."
    COMPANION_GONE = "En af dem, du valgte, er ikke med længere. Vælg igen."
    HERE_OR_APART = "Vælg enten dem, der sidder hos dig, eller dem på deres egen skærm."
    NO_SUCH_MEMBER = "Personen er ikke med i familien. Intet er ændret."
    NO_CLAIM = "Der er ikke længere nogen, der venter på dit svar om den plads."
    NO_PLACE_TO_TAKE = "Du kan ikke længere tage pladsen tilbage. Bed en fra familien om linket."
    FOUNDER_ONLY = "Det er kun den, der står for familien, der kan det."
    PERSON_GONE = "Spilleren er ikke længere på denne enhed. Intet er ændret."
    DEVICE_FULL = "Der er ikke plads til flere spillere her. Fjern en af dem først."
    NO_JOIN = "De to spillere kan ikke samles til én. Intet er ændret."
    NAMESAKE_IN_FAMILY = (
        "Så ville I være to med samme navn i en familie. Skift navn på Min side først."
    )
    CLAIMED_NAME_IN_USE = (
        "Den, der beder om pladsen, deler enhed eller familie med en anden, der har det navn. "
        "En af jer må skifte navn først."
    )
    TOO_MANY_PADS = "Du kan ikke have flere pointblokke. Slet en af de gamle først."
    OLD_CODE = (
        "Linket er brugt eller udløbet. Lav et nyt på den gamle telefon: "
        "Åbn Min side › Konto og telefon, og tryk på Flyt til ny telefon."
    )
    LOST_PHONE = (
        "Bliver din telefon væk, mister du dine spil og dine dage i træk. Med en konto kan du "
        "altid få dem igen."
    )
    DAMAGED_TABLE = "Bordet kan desværre ikke åbnes. Bed værten om at lave et nyt."
    DAMAGED = "Dit gemte spil kan desværre ikke åbnes, men du kan starte et nyt."


class Refused(Exception):
    """A refusal means that what a player asked for was not done, and that nothing has changed.

    Its text tells them why. A view may show it on its own page. Otherwise trekant/errors.py does.
    """
