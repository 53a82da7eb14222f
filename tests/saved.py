"""Stored games for tests, and a visitor who plays them over HTTP."""

import re
import secrets
from copy import deepcopy
from html import unescape

from django.conf import settings
from django.contrib.messages import get_messages
from django.db import transaction
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.test import Client
from django.utils.html import strip_tags

from daily import clock
from daily.streaks import streak_of
from games.models import Game, Player, Seat
from games.models.game import Variant
from games.people import devices
from games.people.middleware import DEVICE_COOKIE
from games.tables.setup import against_computers
from tests.forms import form_of
from tests.positions import mellem_move
from tests.storage import MANIFEST_HASH
from trekant import __version__

HTMX = {"HX-Request": "true", "X-Edition": f"{__version__}-{MANIFEST_HASH}"}
# The settings of someone who has turned all help off, for a test of one step at a time.
UNHELPED = {"teaches": False, "picks_up": False, "draws_on": False}


def new_guest(**fields):
    player = Player.objects.create(**fields)
    return player, new_device(player)


@transaction.atomic
def new_device(*people):
    """Its cookie. The last of them is playing."""
    token = secrets.token_urlsafe(32)
    device = devices.locked(token)
    for each in people:
        devices.add(device, each)
    return token


def store(player, current, level="mellem", **fields):
    seats = against_computers([level] * (len(current.deal.hands) - 1))
    seats[0].player = player
    return store_seats(seats, current, **fields)


def store_seats(seats, current, **fields):
    game = Game.objects.create(
        turn=None if current.end else current.turn,
        bot_seed="seed",
        **Variant(current.target, current.rules).columns(),
        carried=list(current.carried),
        deal=str(current.deal),
        moves=current.spelled(),
        **fields,
    )
    for index, seat in enumerate(seats):
        seat.game, seat.index = game, index
        seat.save()
    return game


def own_seat(game):
    """The seat of a game's only person, as stored now."""
    return Seat.objects.get(game=game, player__isnull=False)


def streaks(player):
    streak = streak_of(player)
    return streak.current, streak.longest


def on_show(response):
    """The markup, less the templates that hold other tiles' slots."""
    return re.sub(r"<template.*?</template>", "", response.text)


def unmarked(response):
    """The markup, less what sets names apart."""
    return re.sub("</?bdi[^>]*>", "", response.text)


def text_of(response):
    """A page's text, without its markup."""
    return " ".join(unescape(strip_tags(response.text)).split())


def sent_on(response):
    """Where an answer leads, and the notice that it leaves for that page."""
    notices = [str(each) for each in get_messages(response.wsgi_request)]
    return response.get("HX-Redirect") or response.url, notices[-1] if notices else None


def stored_state(game):
    return Game.objects.filter(pk=game.pk).values().get(), list(game.seats.values())


class Visitor(Client):
    """A browser. What it posts carries the hidden fields of a page that has just been drawn."""

    drawn_for = None  # the value of the field `player` on the latest page, if there has been one

    def __init__(self, **options):
        super().__init__(enforce_csrf_checks=True, **options)

    def request(self, **request):
        response = super().request(**request)
        seen = response.wsgi_request
        if seen.method == "POST" and response.status_code != 200:
            self.drawn_for = None  # the page that it leads to has yet to be drawn
        elif hasattr(seen, "sign_ins"):  # only a view for anyone does not look who is there
            self.drawn_for = str(seen.player.pk if seen.player else "")
        return response

    def hidden_fields(self):
        if self.drawn_for is None or settings.CSRF_COOKIE_NAME not in self.cookies:
            self.get("/flyt/", headers={"HX-Request": "true"})  # as a swap, it uses up no notice
        page = HttpRequest()
        page.META["CSRF_COOKIE"] = self.cookies[settings.CSRF_COOKIE_NAME].value
        return {"csrfmiddlewaretoken": get_token(page), "player": self.drawn_for}

    def post(self, path, data=None, **request):
        data = data or {}
        hidden = {} if "csrfmiddlewaretoken" in data else self.hidden_fields()
        return self.send(path, {**hidden, **data}, **request)

    def send(self, path, data=None, **request):
        """Post these fields and no others."""
        return super().post(path, data, **request)

    def press(self, page, label, follow=True, **typed):
        """Send the form of the button with this label, as the page has it."""
        method, address, fields = form_of(page, label)
        send = self.send if method == "post" else self.get
        return send(address, {**fields, **typed}, follow=follow)

    def as_guest(self, **fields):
        self.player, self.cookies[DEVICE_COOKIE] = new_guest(**fields)
        self.drawn_for = None
        return self

    def add_person(self, name):
        """Returns the new player, who is now playing."""
        return self.post("/hvem/", {"name": name}).wsgi_request.player

    def play_as(self, player):
        return self.post("/hvem/", {"person": player.pk})

    def playing(self):
        return self.get("/hvem/nu/").wsgi_request.player

    def twin(self, **options):
        """This browser as it is now, for a request whose answer it will not get."""
        self.hidden_fields()
        twin = Visitor(**options)
        twin.cookies, twin.drawn_for = deepcopy(self.cookies), self.drawn_for
        return twin

    def seated_at(self, current, **fields):
        return store(self.player, current, **fields)

    def having_played(self, ended, **fields):
        """A game whose round ended as `ended` did."""
        last = max(index for index, event in enumerate(ended.events) if event.seat == 0)
        game = self.seated_at(ended.after(last), **fields)
        self.act(game, ended.moves[last])
        return game

    def look(self, game, **query):
        return self.get(game.get_absolute_url(), query, headers=HTMX)

    def act(self, game, action, *, htmx=True, **form):
        """Act on the position that `game` holds, then bring `game` up to date."""
        form = {"version": game.version, "action": str(action), **form}
        response = self.post(game.get_absolute_url(), form, headers=HTMX if htmx else {})
        game.refresh_from_db()
        return response

    def finish_round(self, game):
        while not (current := game.current_round()).end:
            response = self.act(game, mellem_move(current))
        return response

    def finish_match(self, game):
        response = self.finish_round(game)
        while game.status == Game.Status.PLAYING:
            self.act(game, "next")
            response = self.finish_round(game)
        return response

    def start_daily(self, day=None):
        """Start or resume a day's round, by default today's."""
        response = self.post(f"/dagens-runde/{day or clock.today()}/spil/")
        mine = Game.objects.filter(seats__player=response.wsgi_request.player)
        return mine.get(seats__attempt__day=response.url.split("/")[2], status=Game.Status.PLAYING)

    def play_daily(self, day=None):
        game = self.start_daily(day)
        self.finish_round(game)
        return game

    def read(self, path):
        response = self.get(path)
        assert response.status_code == 200
        return text_of(response)
