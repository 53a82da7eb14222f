import logging
import re
from io import StringIO
from ipaddress import ip_network
from unittest.mock import Mock

import pytest
from axes.models import AccessAttempt
from django.db import IntegrityError, connection
from django.test import Client
from django.utils import timezone
from gunicorn.config import Config

from games.models import RateCount
from games.people import limits
from tests.accounts.helpers import log_in
from tests.forms import USUAL_MATCH
from trekant.operations import logs, proxies
from trekant.operations.logs import log, log_refusal
from trekant.operations.server import AnonymousLogger

pytestmark = [pytest.mark.django_db, pytest.mark.quick]

ADDRESS = "192.0.2.77"
LINK = "/invitation/hemmelig/"


@pytest.fixture
def stderr(monkeypatch):
    """What the site's own handler writes. caplog would also hear what never reaches it."""
    [handler] = [each for each in logging.getLogger().handlers if each.name == "stderr"]
    monkeypatch.setattr(handler, "stream", StringIO())
    return handler.stream


@pytest.fixture
def logged(stderr):
    """Gives the lines so far, having checked that nothing about a person is in them."""
    log.forget()
    proxies.log.forget()

    def lines():
        text = stderr.getvalue()
        assert ADDRESS not in text
        assert "hemmelig" not in text.lower()
        return re.findall(r"^\S+ \S+ (?:WARNING|ERROR) \S+ (.*)", text, re.MULTILINE)

    return lines


@pytest.fixture
def person():
    return Client(enforce_csrf_checks=True, raise_request_exception=False, REMOTE_ADDR=ADDRESS)


@pytest.mark.parametrize(
    ("headers", "cause"),
    [
        ({}, "no usable cookie"),
        ({"Cookie": f"trekant_csrf={'a' * 32}"}, "token is missing"),
        ({"Origin": "null"}, "hid its origin"),
        ({"Origin": "https://hemmelig.example", "Sec-Fetch-Site": "cross-site"}, "another site"),
        ({"Origin": "https://testserver"}, "Set TREKANT_BASE_URL to the https address"),
        ({"Origin": "http://hemmelig.example"}, "Behind a proxy, set TREKANT_BASE_URL"),
    ],
)
def test_a_refused_form_names_its_cause_once(logged, person, headers, cause):
    for _ in range(3):
        assert person.post(LINK, headers=headers).status_code == 403
    [line] = logged()
    assert line.startswith("Refused (csrf) at /invitation/<slug:token>/: ")
    assert cause in line


@pytest.mark.parametrize(
    ("headers", "cause"),
    [
        ({}, "neither an Origin nor a Referer"),
        ({"Referer": "https://testserver.hemmelig.example/"}, "neither an Origin nor a Referer"),
        ({"Referer": "http://testserver/"}, "neither an Origin nor a Referer"),
        ({"Referer": f"https://testserver{LINK}"}, "no usable cookie"),
        ({"Origin": "https://testserver"}, "no usable cookie"),
    ],
)
def test_on_https_a_form_needs_an_origin_or_a_referer(logged, person, headers, cause):
    assert person.post(LINK, headers=headers, secure=True).status_code == 403
    [line] = logged()
    assert cause in line


def test_a_bad_host_and_a_large_body_are_logged(logged, person, settings):
    settings.ALLOWED_HOSTS = ["testserver"]
    person.get(LINK, headers={"Host": "hemmelig.example"})
    person.post(LINK, {"name": "hemmelig" * 3000})
    assert [line.split()[1] for line in logged()] == ["(host):", "(too_large):"]


def test_a_rate_limit_is_logged_by_name(logged, rf):
    limits.NEW_GUESTS.charge(rf.get("/", REMOTE_ADDR=ADDRESS), limits.NEW_GUESTS.most)
    Client(REMOTE_ADDR=ADDRESS).post("/spil/ny/", {**USUAL_MATCH, "opponents": 1, "level": "let"})
    assert logged() == [
        "Refused (rate_limit) at /spil/ny/: one network is over the limit on guests"
    ]


def test_a_lockout_is_logged(logged, client):
    for _ in range(7):
        log_in(client, "Hemmelig Hansen", REMOTE_ADDR=ADDRESS)
    [line] = logged()
    assert line.startswith("Refused (lockout) at /konto/log-ind/")


def test_an_error_names_the_route_and_not_the_link(logged, person, monkeypatch, stderr):
    monkeypatch.setattr("django.db.models.QuerySet._fetch_all", Mock(side_effect=RuntimeError))
    assert person.get(LINK).status_code == 500
    assert logged() == ["A request failed at /invitation/<slug:token>/"]
    assert "Traceback" in stderr.getvalue()


def test_gunicorn_does_not_name_the_link_either(logged, stderr):
    try:
        raise RuntimeError
    except RuntimeError:
        AnonymousLogger(Config()).exception("Error handling request %s %s", "GET", LINK)
    assert logged() == ["A request or a worker failed"]
    assert "Traceback" in stderr.getvalue()


@pytest.mark.skipif(connection.vendor != "postgresql", reason="needs PostgreSQL: set DATABASE_URL")
def test_a_row_that_postgres_quotes_is_left_out(logged, stderr):
    name = "Hemmelig\n\nHansen"
    with pytest.raises(IntegrityError, match="Hemmelig") as failure:
        RateCount.objects.bulk_create(
            RateCount(key=name, count=0, expires=timezone.now()) for _ in "ab"
        )
    logging.error("Failed", exc_info=failure.value)
    assert logged() == ["Failed"]
    assert "duplicate key" in stderr.getvalue()
    assert "Hansen" not in stderr.getvalue()


def test_what_was_left_out_is_counted_in_the_next_line(logged, monkeypatch):
    for now in (1, 2, 3, 62):
        monkeypatch.setattr(logs, "monotonic", Mock(return_value=now))
        log_refusal("kind", "cause")
    first, second = logged()
    log.forget()
    assert second == f"{first} (2 more since last logged)"


def test_what_may_be_a_visitors_own_proxy_is_served_and_named_once(logged, client):
    for _ in range(3):
        response = client.get("/regler/", REMOTE_ADDR=ADDRESS, HTTP_X_REAL_IP=ADDRESS)
        assert response.status_code == 200
    [line] = logged()
    assert "TREKANT_TRUSTED_PROXIES" in line


@pytest.mark.parametrize(
    ("headers", "cure"),
    [
        ({}, "X-Forwarded-For"),
        ({"X-Real-IP": ADDRESS}, "X-Forwarded-For"),
        ({"X-Forwarded-For": "unknown"}, "X-Forwarded-For"),
        ({"X-Forwarded-For": "10.0.0.9"}, "X-Forwarded-For"),  # from an outer proxy that sends none
        ({"X-Forwarded-For": ADDRESS, "X-Forwarded-Proto": "https"}, "TREKANT_BASE_URL"),
    ],
)
def test_a_trusted_proxy_that_is_set_up_wrongly_locks_nobody_out_and_gets_no_cookie(
    logged, settings, headers, cure
):
    settings.TRUSTED_PROXIES = [ip_network("127.0.0.1"), ip_network("10.0.0.9")]
    for _ in range(3):
        form = {"username": "Hemmelig", "password": "gæt"}
        response = Client(headers=headers).post("/konto/log-ind/", form)
        assert (response.status_code, cure in response.text) == (503, True)
        assert not response.cookies
    assert not AccessAttempt.objects.exists()
    [line] = logged()
    assert cure in line


def test_an_unlisted_proxy_on_the_local_network_is_refused(logged, client):
    response = client.get("/", REMOTE_ADDR="172.17.0.1", HTTP_X_FORWARDED_FOR=ADDRESS)
    assert (response.status_code, "172.17.0.1 skal stå i" in response.text) == (503, True)
    [line] = logged()
    assert "TREKANT_TRUSTED_PROXIES" in line
    assert "172.17" not in line


@pytest.mark.parametrize("peer", ["127.0.0.1", "::1"])
@pytest.mark.parametrize(
    ("method", "sent"),
    [
        ("get", {"HTTP_X_FORWARDED_FOR": ADDRESS}),
        ("post", {"HTTP_X_REAL_IP": ADDRESS}),
        ("post", {"SERVER_PROTOCOL": "HTTP/1.0"}),
    ],
)
def test_an_unlisted_proxy_on_this_machine_is_refused(logged, client, peer, method, sent):
    for _ in range(3):
        response = getattr(client, method)("/konto/log-ind/", REMOTE_ADDR=peer, **sent)
        assert response.status_code == 503
    assert f"{peer} skal stå i TREKANT_TRUSTED_PROXIES" in response.text
    [line] = logged()
    assert f"{peer} is not in TREKANT_TRUSTED_PROXIES" in line


def test_a_local_tool_may_read_pages_by_http_1_0(client):
    assert client.get("/regler/", SERVER_PROTOCOL="HTTP/1.0").status_code == 200


def test_an_https_site_without_its_proxy_says_so_once(logged, person, settings):
    settings.SECURE_SSL_REDIRECT = True
    for _ in range(3):
        assert person.get(LINK).status_code == 503
    [line] = logged()
    assert "TREKANT_TRUSTED_PROXIES" in line


def test_ordinary_visits_log_nothing(logged, person, client, settings):
    settings.TRUSTED_PROXIES = [ip_network("127.0.0.1")]
    for path in ("/", LINK, "/hemmelig"):
        person.get(path)
        client.get(path, headers={"X-Forwarded-For": ADDRESS})
    assert logged() == []
