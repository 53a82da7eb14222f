"""A site with a family's history, and a walk through every route of it. `routes` times the walk."""

import json
import re
from collections.abc import Callable
from datetime import timedelta
from itertools import count, cycle
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth import get_user_model

from daily import clock, deals
from daily.models import Day
from games.engine.tiles import SPELLING
from games.models import Family, Game, Membership, Seat
from games.people.middleware import DEVICE_COOKIE
from games.people.searches import Searches
from tests.accounts.helpers import PASSWORD
from tests.forms import USUAL_MATCH
from tests.pad.helpers import start_pad, tap
from tests.positions import can_place, find
from tests.push.mock import Browser
from tests.saved import HTMX, Visitor, new_guest, store_seats
from tests.study.helpers import Mistake
from trekant.pages.contents import PAGES
from trekant.pages.context_processors import edition
from trekant.pages.views import DRILLS

from .filling import add_games, add_players, share_results
from .player import HttpPlayer
from .reading import field_value
from .servers import HOST

_numbers = count(2 * 10**9)  # A pad would skip a tap whose key its history has used.


class Size(NamedTuple):
    days: int  # that everyone in the family has played
    members: int
    matches: int  # that the keen member has played
    others: int  # who have played today
    pad_entries: int


class Walker(HttpPlayer):
    """Each request is passed to `note`, with who asked and what for."""

    def __init__(self, port: int, note: Callable[..., None], who: str, cookie: str = "") -> None:
        super().__init__(port, "let")
        self.note, self.who, self.what, self.headers["Host"] = note, who, "", HOST
        self.cookies.update({DEVICE_COOKIE: cookie} if cookie else {})

    def request(self, path: str, form: dict | None = None, *, htmx: bool = False) -> str:
        text = super().request(path, form, htmx=htmx)
        if self.what.endswith(": move") and " is-over" in text:
            self.what += " that ends the round"
        self.note(self, "GET" if form is None else "POST", path)
        self.what = ""
        return text

    def read(self, *paths: str) -> None:
        for path in paths:
            self.open(path)
            assert self.status < 300, f"{self.who} is sent on from {path}"

    def send(self, path: str, **form: object) -> None:
        """Post a form from a page of its own, and open the page that it leads to."""
        page = super().request("/flyt/")
        self.token = field_value(page, "csrfmiddlewaretoken")
        self.request(path, {"player": field_value(page, "player"), **form})
        if self.redirected_to:
            self.open(self.redirected_to)

    def play(self, taps: int, what: str) -> None:
        while taps and (tap := self.next_tap()).kind not in ("start", "wait"):
            self.what, taps = f"{what}: {'choose' if tap.kind == 'choose' else 'move'}", taps - 1
            self.tap()

    def find(self, pattern: str) -> str:
        return re.search(pattern, self.page)[0]


class Site:
    def __init__(self, size: Size) -> None:
        """Store the history. Every day has the same deal, which is worked out once."""
        HTMX["X-Edition"], today = edition(), clock.today()  # These static files are hashed.
        days = [today - timedelta(days=back) for back in range(size.days, -1, -1)]
        deals.work_out(days[0], Searches())
        worked = Day.objects.values().get()
        Day.objects.bulk_create(Day(**worked | {"date": day}) for day in days[1:])
        keen, late = (Visitor().as_guest(name=name, teaches=False) for name in ("Mormor", "Far"))
        others = [new_guest(name=f"Spiller {number}")[0] for number in range(size.members - 2)]
        self.family, people = Family.objects.create(name="Hansen"), [keen.player, *others]
        Membership.objects.bulk_create(
            Membership(family=self.family, player=each, since=days[0])
            for each in [*people, late.player]
        )
        add_games((keen.player.pk, None) for _ in range(size.matches))
        add_games((each.pk, day) for day in days[:-1] for each in [*people, late.player])
        add_games((each, today) for each in [*add_players(size.others), *(p.pk for p in others)])
        share_results()
        keen.play_daily()
        self.mistake, self.relative = Mistake(keen, carried=[400, 0]), others[0].pk
        self.challenge = f"/udfordring/{keen.player.attempts.get(day=today).token}/"
        seats = [Seat(player=each, name=each.name) for each in people[:3]]
        self.table = store_seats(seats, find(can_place, players=3), mode=Game.Mode.LINK)
        self.pad, tiles = start_pad(keen, ["Mormor", "Emma"]), cycle(SPELLING)
        for number in range(1, size.pad_entries + 1):
            ends = {40: "out 0 =0 =7", 41: "finish", 42: "rematch"}
            tap(keen, self.pad, ends.get(number % 43, f"tile {number % 2} {next(tiles)}"))
        self.keen, self.late = (each.cookies[DEVICE_COOKIE].value for each in (keen, late))
        self.past = days[-8]

    def walk(self, walker: Callable[..., Walker]) -> None:
        with walker("a stranger") as stranger:
            self._read(stranger)
        with walker("a member, before the round", self.late) as member:
            member.read("/", "/dagens-runde/")
        with walker("a member", self.keen) as member:
            self._look_around(member)
            self._study(member)
            member.send("/spil/ny/", length="round", rules="standard", opponents=1, level="let")
            member.play(200, "a match")
            assert " is-over" in member.page
        with walker("a newcomer") as newcomer, walker("a newcomer") as guest:
            self._play(newcomer)
            self._invite(newcomer, guest)
            self._keep_score(guest)
            self._keep_an_account(newcomer, guest)

    def _read(self, stranger: Walker) -> None:
        stranger.read("/", *(f"/{page.path}" for page in PAGES), f"/oevelser/{DRILLS[0].slug}/")
        stranger.read("/dagens-runde/", f"/dagens-runde/{self.past}/", "/statistik/arkiv/")
        stranger.read(f"/dagens-runde/{self.past}/bedste-spil/?traek=9", self.family.link)
        stranger.read(self.challenge, f"{self.challenge}mosaik.png", "/pointblok/uden-net/")
        stranger.read("/sitemap.xml", "/robots.txt", "/manifest.webmanifest", "/service-worker.js")
        stranger.read("/healthz", "/konto/gendan/")
        stranger.request("/favicon.ico")

    def _look_around(self, member: Walker) -> None:
        table, today = self.table.get_absolute_url(), f"/dagens-runde/{clock.today()}/"
        member.read("/", "/dagens-runde/", "/familien/", f"/dagens-runde/{self.past}/", "/hvem/nu/")
        member.read("/mig/", "/mig/indstillinger/", "/statistik/", "/statistik/spil/", "/konto/")
        member.read("/statistik/arkiv/", f"/statistik/arkiv/{self.past:%Y-%m}/", "/spil/beskeder/")
        member.read("/sammen/", "/spil/", table, f"{table}nyt/?revision=0")
        member.send(f"{today}hos/{self.relative}/", phrase="nice")
        pad = self.pad.get_absolute_url()
        member.read("/pointblok/", pad, f"{pad}regnskab/")
        answer = member.request(pad, {"tap": str(next(_numbers)), "do": "adjust 0 +1"}, htmx=True)
        assert not json.loads(answer)["refusal"]

    def _study(self, member: Walker) -> None:
        game, mistake = self.mistake.game.get_absolute_url(), self.mistake
        member.what = "a round's result"
        member.read(game, f"{game}hent/", mistake.retry, mistake.puzzle, "/opgaver/", "/opgaver/1/")
        member.read(*(f"{game}gennemgang/{each}" for each in ("", "kamp/0/", "1/", "1/0/")))
        member.send(f"{mistake.retry}videre/", action=mistake.grade.best)

    def _play(self, newcomer: Walker) -> None:
        newcomer.open("/")
        newcomer.send("/spil/ny/", **USUAL_MATCH, opponents=1, level="let")
        newcomer.play(20, "a match")
        newcomer.what = "with a table"
        newcomer.read("/")
        newcomer.send("/dagens-runde/spil/")
        newcomer.play(200, "the day")
        newcomer.read("/dagens-runde/")
        newcomer.send(f"/dagens-runde/{clock.today()}/spil/")
        newcomer.send(f"/dagens-runde/{clock.today()}/drop/")
        newcomer.send("/dagens-runde/husk/", hour=8)
        newcomer.send("/spil/beskeder/til/", **Browser(f"{settings.PUSH_ORIGIN}/push").form)
        newcomer.send("/spil/beskeder/fra/")

    def _invite(self, host: Walker, guest: Walker) -> None:
        host.send("/familien/", action="found", name="Vært", family="Jensen")
        guest.send(host.find(r"/familien/\w{20}/"), name="Gæst")
        host.read("/sammen/")
        relative = re.search(r'name="with"\s+value="(\d+)"', host.page)[1]
        host.send("/sammen/", **USUAL_MATCH, seat2="person", **{"with": relative})
        guest.read("/", host.find(r"/invitation/\w{20}/"))
        guest.read("/")
        guest.read(kept := guest.find(r"/spil/\d+/invitation/"))
        guest.send(kept)

    def _keep_score(self, owner: Walker) -> None:
        owner.send("/pointblok/", **USUAL_MATCH, name1="Mormor", name2="Emma")
        pad, key = owner.find(r"/pointblok/\d+/"), str(next(_numbers))
        owner.request(pad, {"tap": key, "do": "tile 0 345"}, htmx=True)
        owner.read(f"{pad}linje/{key}/")
        owner.send(f"{pad}del/")
        owner.read(owner.find(r"/stilling/\w+/"))
        owner.send(f"{pad}slet/")

    def _keep_an_account(self, owner: Walker, other: Walker) -> None:
        account = {"username": f"navn{next(_numbers)}", "password": PASSWORD}
        owner.send("/konto/opret/", **account, new_password=PASSWORD, whose="own")
        owner.send("/konto/adgangskode/", **account, new_password=PASSWORD + "!")
        account["password"] += "!"
        owner.send("/mig/flyt/")
        other.read("/flyt/", owner.find(r"/flyt/[\w-]{10,}/"))
        owner.send("/mig/andre-enheder/")
        owner.send("/hvem/", name="Nabo")
        neighbour = field_value(owner.page, "player")
        owner.read("/hvem/", f"/hvem/fjern/{neighbour}/")
        owner.send("/konto/log-ind/", **account)
        owner.read(f"/hvem/saml/{neighbour}/", "/konto/data/")
        owner.send("/konto/log-ud/")
        owner.send("/konto/log-ind/", **account)
        owner.send("/konto/slet/", **account)
        assert not get_user_model().objects.filter(username=account["username"]).exists()
