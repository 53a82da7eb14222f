"""The account forms, as a visitor fills them in."""

import re
from datetime import timedelta
from io import StringIO

import time_machine
from django.core.management import call_command
from django.utils import timezone

from games.models import Device, Player

PASSWORD = "rødgrød med fløde"


def recovery_code(response):
    return re.search(r'class="code">([^<]+)', response.text)[1]


def sign_up(client, name="Åse Ærø", password=PASSWORD):
    """As the guest who is playing, if there is one."""
    form = {"username": name, "new_password": password, "whose": "own"}
    return client.post("/konto/opret/", form, follow=True)


def log_in(client, name="Åse Ærø", password=PASSWORD, **request):
    form = {"username": name, "password": password}
    return client.post("/konto/log-ind/", form, follow=True, **request)


def log_in_and_join(client):
    """As one who says yes, when asked whether the guest who played here is themselves."""
    return client.post(log_in(client).wsgi_request.get_full_path(), follow=True)


def write_the_code_down(client):
    mark = re.search(r'name="written_down" value="(\w+)"', client.get("/konto/").text)[1]
    return client.post("/konto/", {"written_down": mark}, follow=True)


def signed_in(client):
    return "Du er logget ind" in client.get("/konto/").text


def prune():
    """As on the second of two nights, by when the clock is believed."""
    with time_machine.travel(timezone.now() - timedelta(days=1)):
        call_command("prune", stdout=StringIO())
    call_command("prune", stdout=StringIO())


def let_expire(player):
    Player.objects.filter(pk=player.pk).update(last_played="2001-01-01")
    Device.objects.filter(residences__player=player).update(last_used="2001-01-01")


def move(old, new):
    """Put the person who is playing on one browser on another too, by a move code."""
    code = old.post("/mig/flyt/", follow=True).context["code"]
    return new.press(new.post("/flyt/", {"code": code}, follow=True), "Det er mig")


def people_on(browser):
    return browser.get("/hvem/nu/").wsgi_request.people
