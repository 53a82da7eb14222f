"""Bronze is for beating Ida, and silver and gold for reaching the day's targets, without help."""

from functools import lru_cache
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.display import icons
from games.words.terms import signed

from .editor import Targets


class Medal(NamedTuple):
    code: str  # An attempt stores this, and an icon has it as its name.
    name: str
    symbol: str  # for shared text


MEDALS = (
    Medal("bronze", "bronze", "🥉"),
    Medal("silver", "sølv", "🥈"),
    Medal("gold", "guld", "🥇"),
)
BY_CODE = {each.code: each for each in MEDALS}


def medal_at(margin: int, targets: Targets) -> Medal | None:
    reached = sum(margin >= each for each in targets)
    return MEDALS[reached - 1] if reached else None


@lru_cache(maxsize=1024)
def track(lead: int, targets: Targets) -> SafeString:
    """Draw how far a lead over Ida has come. Every tap needs it, so it takes no template."""
    starts = (targets.bronze - targets.silver, *targets)  # Bronze's stretch is as long as silver's.
    stretches = "".join(
        f"<span><b>{icons.picture(medal.code)}{signed(target)}</b>"
        f'<progress max="{target - start}" value="{max(min(lead, target) - start, 0)}" '
        f'class="{"reached" if lead >= target else ""}" data-start="{start}" '
        'aria-hidden="true"></progress></span>'
        for medal, start, target in zip(MEDALS, starts, targets, strict=False)
    )
    label = f"Slå Ida for bronze, med {targets.silver} for sølv og med {targets.gold} for guld."
    return SafeString(f'<div class="medal-track" role="img" aria-label="{label}">{stretches}</div>')
