import logging
import re
from contextlib import suppress
from ipaddress import ip_network
from unittest.mock import Mock

import pytest
from django.http import HttpResponse
from django.test import Client
from django.urls import URLResolver, get_resolver
from hypothesis import given, settings
from hypothesis import strategies as st

from games.bots import mellem
from games.models import Game, Player, RateCount, Seat, SeatRound
from games.people import limits
from games.words.notices import Notice
from tests.accounts.helpers import PASSWORD, sign_up
from tests.forms import USUAL_MATCH
from tests.positions import can_place, find, finished, mellem_move
from tests.saved import Visitor, own_seat, sent_on, stored_state
from tests.study.helpers import Mistake
from trekant.accounts import forms
from trekant.operations.proxies import behind_proxy
from trekant.pages.diagrams import DRILLS

pytestmark = [pytest.mark.django_db, pytest.mark.quick]


def routes(patterns=None, prefix="/"):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, prefix + str(entry.pattern))
        else:
            yield prefix + str(entry.pattern)


def address(route, game, move=1):
    values = {"game_id": game.pk, "number": 1, "day": "2026-06-01", "month": "2026-06"}
    values |= {"seat": 0, "token": "none", "key": "none", "puzzle_id": 1, "move": move}
    values |= {"slug": DRILLS[0].slug, "player_id": game.people[0].player_id, "pad_id": 1}
    values["member_id"] = values["player_id"]
    return re.sub(r"<\w+:(\w+)>", lambda found: str(values[found[1]]), route)


# These are for others than the game's owner, or take no GET, and have tests of their own.
BY_ADDRESS = ("<slug:token>/", "<slug:key>/", "/nyt/", "/invitation/", "videre/")
BY_ADDRESS += ("<int:member_id>/", "/mosaik.png")


@pytest.mark.parametrize("route", [each for each in routes() if not each.endswith(BY_ADDRESS)])
def test_every_route_as_owner_stranger_and_nobody(route, visitor, stranger):
    game, move = visitor.having_played(finished()), 1
    SeatRound.objects.update(graded=99)
    if "<int:move>" in route:
        mistake = Mistake(visitor)
        game, move = mistake.game, mistake.grade.move_index
    sign_up(visitor, "Hemmelig Hansen")
    url, before = address(route, game, move), stored_state(game)

    for outsider in (stranger, Visitor()):
        for response in (outsider.get(url), outsider.post(url, {"version": 1, "action": "next"})):
            assert response.status_code in (200, 204, 302, 303, 400, 403, 404, 405)
            assert "Hemmelig" not in response.text
            assert "<int:game_id>" not in route or response.status_code in (303, 404, 405)
    assert stored_state(game) == before

    response = visitor.get(url)
    assert response.status_code in (200, 302, 303)
    assert "<int:game_id>" not in route or response.status_code == 200
    assert not re.search(r"<script(?![^>]*(src=|ld\+json))| on\w+=", response.text)
    assert Client(enforce_csrf_checks=True).post(url).status_code == 403


def test_security_headers(client):
    headers = client.get("/").headers
    policy = dict(part.split(" ", 1) for part in headers["Content-Security-Policy"].split("; "))
    assert policy["default-src"] == "'self'"
    assert [name for name, value in policy.items() if "unsafe" in value] == ["style-src-attr"]
    assert (headers["X-Frame-Options"], headers["X-Content-Type-Options"]) == ("DENY", "nosniff")
    assert headers["Referrer-Policy"] == headers["Cross-Origin-Opener-Policy"] == "same-origin"


FIELDS = "action version choice show traek serie notice opponents level giving_up username"
awkward = st.text() | st.sampled_from(["\0", "a\0b", "9" * 30, "-1", "²", "1", "mellem", "ß" * 30])


@pytest.mark.parametrize("route", [r for r in routes() if not re.search("slet|bedste", r)])
def test_arbitrary_form_values_never_fail_and_never_change_a_match(route, visitor):
    game = visitor.seated_at(find(can_place))
    url, before = address(route, game), stored_state(game)
    names = st.sampled_from([*FIELDS.split(), "password", "new_password", "recovery_code"])

    @settings(max_examples=12)
    @given(st.dictionaries(names, awkward, min_size=8))
    def send(form):
        if form.get("giving_up") == str(game.pk):
            return  # a proper request to give it up
        assert visitor.get(url, form).status_code < 500
        assert visitor.post(url, form).status_code < 500

    send()
    (row, seats), owner = before, own_seat(game).player_id  # signing in may have moved the seat
    moved = [{**seat, "player_id": seat["player_id"] and owner} for seat in seats]
    assert stored_state(game) == (row, moved)


@pytest.mark.parametrize(
    ("rows", "damage"),
    [
        (Game.objects.all(), {"moves": "555@9,9"}),
        (Game.objects.all(), {"deal": "000"}),
        (Seat.objects.filter(player=None), {"level": "grandmaster"}),
        (Game.objects.all(), {"carried": [1, 2, 3]}),
        (Game.objects.all(), {"carried": {"a": None, "b": 1}}),
        (Seat.objects.exclude(player=None), {"tip": "nonsense"}),
    ],
    ids=lambda value: str(value) if isinstance(value, dict) else value.model.__name__,
)
def test_a_damaged_game_leaves_the_players_other_pages_working(visitor, rows, damage):
    match, daily = visitor.seated_at(find(can_place)), visitor.start_daily()
    rows.update(**damage)
    for path in ("/", "/statistik/", "/statistik/arkiv/", "/dagens-runde/", "/konto/data/"):
        assert visitor.get(path).status_code == 200
    assert sent_on(visitor.look(match, show="tip")) == ("/", Notice.DAMAGED)
    assert visitor.start_daily() != daily
    assert rows.filter(**damage).count() >= 2


def test_an_oversized_request_gets_a_danish_413(client):
    response = client.post("/spil/ny/", {"level": "x" * 17_000})
    assert (response.status_code, "for meget" in response.text) == (413, True)


@pytest.fixture
def use_up(rf):
    return lambda limit, **meta: limit.charge(rf.get("/", **meta), limit.most)


def test_new_guests_are_limited_by_address_for_a_while(use_up, visitor, clock):
    use_up(limits.NEW_GUESTS)
    form = {**USUAL_MATCH, "opponents": 1, "level": "let"}
    refused = Visitor().post("/spil/ny/", form)
    assert (refused.status_code, "Prøv igen om nogle minutter" in refused.text) == (429, True)
    assert Player.objects.count() == 1
    assert visitor.post("/spil/ny/", form).status_code == 303
    assert Visitor().post("/spil/ny/", form, REMOTE_ADDR="127.0.0.2").status_code == 303
    clock("2026-06-10 12:10")
    assert Visitor().post("/spil/ny/", form).status_code == 303


def test_new_games_are_limited(use_up, visitor):
    use_up(limits.NEW_GAMES)
    assert (
        visitor.post("/spil/ny/", {**USUAL_MATCH, "opponents": 1, "level": "let"}).status_code
        == 429
    )
    assert visitor.post("/dagens-runde/spil/").status_code == 429


def leaves_a_choice(view):
    """For both, once Mellem has moved: with the pool empty, the unseen tiles are the other hand."""
    if view.pool_size or not can_place(view):
        return False
    return len(view.table_after(mellem.choose(view, "")).placements(view.unseen)) > 1


def test_searches_are_limited_but_plain_play_is_not(use_up, visitor):
    current, ended = find(leaves_a_choice), visitor.having_played(finished())
    plain, hard = (visitor.seated_at(current, level=level) for level in ("mellem", "ekspert"))
    use_up(limits.SEARCHES)
    assert visitor.act(plain, "tip").status_code == 429
    assert visitor.act(hard, mellem_move(current)).status_code == 429
    assert visitor.post(ended.rounds.get().get_absolute_url()).status_code == 429
    assert (plain.version, hard.version) == (0, 0)
    assert visitor.act(plain, mellem_move(current)).status_code == 200


def test_only_searches_that_run_are_charged(visitor):
    current = find(can_place)
    game = visitor.seated_at(current, level="ekspert")
    visitor.act(game, "tip")
    visitor.act(game, "tip")
    visitor.look(game, show="tip")
    visitor.act(game, mellem_move(current), version=0)
    visitor.act(game, "555@40,0")
    assert [each.count for each in RateCount.objects.all()] == [1]


def test_an_ipv6_network_shares_one_count(use_up):
    use_up(limits.NEW_GUESTS, REMOTE_ADDR="2001:db8::1")
    with pytest.raises(limits.TooMany):
        use_up(limits.NEW_GUESTS, REMOTE_ADDR="2001:db8::2")


@pytest.mark.parametrize(
    ("peer", "forwarded", "client", "secure"),
    [
        ("127.0.0.1", "192.0.2.9, 192.0.2.1", "192.0.2.1", True),
        ("::ffff:127.0.0.1", "192.0.2.1, 127.0.0.2", "192.0.2.1", True),
        ("127.0.0.1", "nonsense, 192.0.2.1:5000", "192.0.2.1", True),
        ("127.0.0.1", "[2001:db8::1]:5000", "2001:db8::1", True),
        ("127.0.0.1", "127.0.0.2", "127.0.0.2", True),
        ("192.0.2.5", "192.0.2.1", "192.0.2.5", False),
    ],
)
def test_only_trusted_proxies_are_believed(rf, settings, peer, forwarded, client, secure):
    settings.TRUSTED_PROXIES = [ip_network("127.0.0.0/24")]
    settings.SECURE_SSL_REDIRECT = True
    headers = {"X-Forwarded-For": forwarded, "X-Forwarded-Proto": "https"}
    request = rf.get("/", REMOTE_ADDR=peer, headers=headers)
    behind_proxy(lambda request: HttpResponse())(request)
    assert (request.META["REMOTE_ADDR"], request.is_secure()) == (client, secure)


def test_an_error_is_logged_with_its_traceback_and_no_secret(visitor, monkeypatch, caplog):
    monkeypatch.setattr(forms, "authenticate", Mock(side_effect=RuntimeError("broken")))
    with caplog.at_level(logging.ERROR), suppress(RuntimeError):
        visitor.post("/konto/log-ind/", {"username": "Åse", "password": PASSWORD})
    assert "Traceback" in caplog.text
    assert not any(
        secret in caplog.text for secret in (PASSWORD, visitor.cookies["trekant_guest"].value)
    )
