"""What a day's round adds to an ordinary game."""

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.models import Seat
from games.people.faces import name_beside_ida
from games.people.searches import Searches
from games.tables.occasions import Occasion, Organiser

from . import attempts, challenges, clock, medals
from .models import Attempt, Day
from .results import result_of
from .streaks import help_warning, streak_of

BACK = "Tilbage til dagens runde"


class DailyRound(Organiser):
    def occasion(self, seat: Seat) -> Occasion | None:
        try:
            attempt = seat.attempt
        except Attempt.DoesNotExist:
            return None
        home, day = attempt.get_absolute_url(), attempt.day
        if attempt.practice:
            return Occasion("Øvelse", home, "Til dagens runde", BACK)
        name = "Dagens runde" if day == clock.today() else f"Runden fra {day.day}/{day.month}"
        warning = "" if seat.aided else help_warning(attempt)
        has_duel = attempt.is_finished and challenges.leading_to(attempt)
        onward = "Sammenlign" if has_duel else "Se dit resultat"
        return Occasion(name + " · med hjælp" * seat.aided, home, onward, BACK, warning)

    def prepare_result(self, seat: Seat, searches: Searches) -> None:
        """The medals are worked out once a day, for all, so no one player pays for them."""
        if attempt := getattr(seat, "attempt", None):
            medals.measure(attempt.day, searches.unpaid())

    def record_result(self, seat: Seat) -> None:
        if attempt := Attempt.objects.filter(seat=seat).first():
            seat.attempt = attempt
            attempts.record_result(attempt)

    def finale(self, seat: Seat, origin: str) -> SafeString | None:
        """The medal, the streak and Del, on the sheet that ends a first go."""
        attempt = getattr(seat, "attempt", None)
        if attempt is None or attempt.practice:
            return None
        streak, challenge = streak_of(seat.player), challenges.leading_to(attempt)
        stored = Day.objects.filter(date=attempt.day).first()
        context = {
            "result": result_of(attempt, stored, streak, origin),
            "streak": streak,
            "is_named": bool(seat.player and seat.player.name),
            "home": attempt.get_absolute_url(),
            "challenger": challenges.headline(challenge) if challenge else "",
            "names": [name_beside_ida(challenge.player)] if challenge else [],
        }
        return render_to_string("daily/finale.html", context)
