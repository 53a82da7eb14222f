"""What signing in did to a player's games, where that is not plain to see."""

from datetime import date, datetime, timedelta
from typing import NamedTuple

from django.urls import reverse
from django.utils import formats, timezone

from games.models import Game

from .models import User

# Kept with the account and not the session, since a form that is sent twice starts two sessions.
TOLD_FOR = timedelta(minutes=30)

_FRONT_PAGE = {
    "accounts": "Forsiden viser nu kampen fra din konto. Den, du spillede som gæst, er også gemt.",
    "guests": "Forsiden viser nu den kamp, du spillede som gæst. Den fra din konto er også gemt.",
}


class News(NamedTuple):
    text: str
    address: str
    label: str


def keep(
    user: User,
    set_aside: list[date],
    guests: Game | None,
    accounts: Game | None,
    now_shown: Game | None,
) -> None:
    """`guests` and `accounts` are the matches that each side's front page showed."""
    front_page = ("guests" if now_shown == guests else "accounts") if guests and accounts else ""
    user.last_merge = {
        "at": timezone.now().isoformat(),
        "set_aside": [str(day) for day in set_aside],
        "front_page": front_page,
    }
    user.save(update_fields=["last_merge"])


def news_for(user: User) -> list[News]:
    merge = user.last_merge
    if not merge or timezone.now() - datetime.fromisoformat(merge["at"]) > TOLD_FOR:
        return []
    news = [
        News(
            f"Du havde to forsøg på runden fra den {formats.date_format(day, 'j. F')}. "
            "Det ene er dit resultat, og det andet er lagt til side som en øvelse.",
            reverse("daily:day", args=[day]),
            "Se dem begge",
        )
        for day in map(date.fromisoformat, merge["set_aside"])
    ]
    if shown := merge["front_page"]:
        news.append(News(_FRONT_PAGE[shown], reverse("stats:games"), "Se alle dine spil"))
    return news
