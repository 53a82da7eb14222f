"""What a day's page shows one visitor."""

import logging
from datetime import date
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.safestring import SafeString

from games.display.board import picture
from games.models import DamagedGame, Player
from games.people.players import in_sight
from games.screen import screen_of
from games.tables.sitting import Sitting
from games.words.notices import Notice

from . import attempts, clock, rankings, recap, streaks
from .comparison import Comparison
from .duels import asked_duel
from .models import Attempt, Day
from .results import Showing, result_of

logger = logging.getLogger(__name__)


class Wish(NamedTuple):
    """What the request says besides the day."""

    origin: str
    practice: bool  # show the practice round, rather than the result
    member: int | None  # of the player's family, to compare with


class Countdown(NamedTuple):
    """The time until the next round: in seconds, and rounded up to hours and minutes."""

    seconds: int
    hours: int
    minutes: int


def day_context(day: date, player: Player | None, wish: Wish) -> dict[str, Any]:
    yesterday, is_today = day - clock.ONE_DAY, day == clock.today()
    own = attempts.on_days(player, [yesterday, day]) if player else []
    goes = sorted((each for each in own if each.day == day), key=lambda each: each.practice)
    finished = next((each for each in goes if each.is_finished and not each.practice), None)
    playing = next((each for each in goes if each.is_playing), None)
    is_closed, sight = clock.is_closed(day), list(in_sight(player))
    has_family = any(place.player != player for place in sight)
    streak = streaks.streak_of(None if is_closed else player)  # a closed day does not tell of it

    context: dict[str, Any] = {
        **_calendar(day),
        "yesterday_is_unfinished": is_today
        and any(each.day == yesterday and each.is_playing and not each.practice for each in own),
        "outcome": Showing.of(finished) if finished else None,
        "set_aside": [Showing.of(each) for each in goes if each.set_aside],
        "is_practising": bool(playing and playing.practice),
        "standing": streaks.standing_of(day, playing),
        "ranking": rankings.ranking(sight, day) if has_family else [],
        "has_family": has_family,
        "streak": streak,
    }
    stored = Day.objects.filter(date=day).first() if is_closed or finished else None
    if is_closed or finished:
        context["comparison"] = Comparison.of(day, finished)
        context["field"] = recap.field_of(stored)
        context["best"] = recap.best_line_of(stored) if is_closed else None
    context["is_unlisted"] = not (is_closed and context["comparison"].everyone)
    try:
        if finished:
            context |= _result_context(finished, stored, streak, wish)
            context["duel"] = asked_duel(finished, wish.member, wish.origin)
        if player and playing and (wish.practice or not finished):
            context["screen"] = screen_of(Sitting(playing.seat.game, player))
    except DamagedGame:
        logger.exception("Cannot open a round of %s", day)
        context["notice"] = Notice.DAMAGED.value
    return context


def _calendar(day: date) -> dict[str, Any]:
    yesterday, today = day - clock.ONE_DAY, clock.today()
    seconds = int((clock.ends(today) - timezone.now()).total_seconds())
    return {
        "day": day,
        "number": clock.number(day),
        "is_today": day == today,
        "is_closed": clock.is_closed(day),
        "closing_night": clock.closing_night(day),
        "earlier": yesterday if clock.exists(yesterday) else None,
        "later": day + clock.ONE_DAY if day < today else None,
        "countdown": Countdown(seconds, *divmod(-(-seconds // 60), 60)),
    }


def _result_context(
    attempt: Attempt, stored: Day | None, streak: streaks.Streak, wish: Wish
) -> dict[str, Any]:
    view = attempt.seat.game.current_round().view(attempt.seat.index)
    return {
        "result": result_of(attempt, stored, streak, wish.origin),
        "entry": {"field": "name", "value": ""},
        "final_table": SafeString(picture(view)),
    }
