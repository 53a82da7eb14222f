"""How the table and the review speak of a day's round."""

from games.models import Seat
from games.tables.occasions import Occasion

from . import clock
from .models import Attempt

HELP_WARNING = (
    "Bruger du Tip eller Fortryd, bliver dit resultat mærket »med hjælp« "
    "og kommer ikke med i sammenligningen. Din stime tæller stadig."
)
BACK = "Tilbage til dagens runde"


def present(seat: Seat) -> Occasion | None:
    try:
        attempt = seat.attempt
    except Attempt.DoesNotExist:
        return None
    home, day = attempt.get_absolute_url(), attempt.day
    if attempt.practice:
        return Occasion("Øvelse", home, "Til dagens runde", BACK)
    name = "Dagens runde" if day == clock.today() else f"Runden fra {day.day}/{day.month}"
    warning = "" if seat.aided else HELP_WARNING
    return Occasion(name + " · med hjælp" * seat.aided, home, "Se dit resultat", BACK, warning)
