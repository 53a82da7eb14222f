"""What a day's page shows one visitor."""

import logging
from datetime import date
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.safestring import SafeString

from games.display.board import picture
from games.models import DamagedGame, Player
from games.tables.sitting import Sitting
from games.views.screen import screen_of
from games.words.notices import Notice

from . import attempts, clock, sharing, yardsticks
from .comparison import Comparison
from .models import Attempt
from .outcome import Outcome
from .streaks import streaks

logger = logging.getLogger(__name__)


class Countdown(NamedTuple):
    """The time until the next round: in seconds, and rounded up to hours and minutes."""

    seconds: int
    hours: int
    minutes: int


def day_context(day: date, player: Player | None, link: str) -> dict[str, Any]:
    """`link` is the page's full address, for sharing."""
    yesterday = day - clock.ONE_DAY
    own = attempts.on_days(player, [yesterday, day]) if player else []
    playing = {each.day: each for each in reversed(own) if each.is_playing}
    first = next((each for each in own if each.day == day and not each.practice), None)
    result = first if first and first.is_finished else None

    context: dict[str, Any] = {
        "day": day,
        "number": clock.number(day),
        "is_today": day == clock.today(),
        "is_closed": clock.is_closed(day),
        "earlier": yesterday if clock.exists(yesterday) else None,
        "later": day + clock.ONE_DAY if day < clock.today() else None,
        "yesterday_is_unfinished": yesterday in playing,
        "result": Outcome.of(result) if result else None,
        "comparison": Comparison.of(day, result),
        "streak": streaks(player).current,
        "countdown": _countdown(),
    }
    try:
        if result:
            context |= _result_context(result, link)
        if player and day in playing:
            context["screen"] = screen_of(Sitting(playing[day].seat.game, player))
    except DamagedGame:
        logger.exception("Cannot open a round of %s", day)
        context["notice"] = Notice.DAMAGED.value
    return context


def _countdown() -> Countdown:
    seconds = int((clock.ends(clock.today()) - timezone.now()).total_seconds())
    return Countdown(seconds, *divmod(-(-seconds // 60), 60))


def _result_context(attempt: Attempt, link: str) -> dict[str, Any]:
    view = attempt.seat.game.current_round().view(attempt.seat.index)
    return {
        "scores": view.scores,
        "ekspert": yardsticks.ekspert_result(attempt.day),
        "final_table": SafeString(picture(view)),
        "share_text": sharing.share_text(attempt, view, link),
        "legend": sharing.LEGEND,
    }
