"""Building a page only reads, and bears what others write in the meantime."""

import re
from contextlib import contextmanager
from itertools import count
from types import SimpleNamespace
from urllib.parse import urldefrag, urljoin, urlsplit

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import resolve

from games.models import Family
from games.words.notices import Notice
from tests.accounts.helpers import PASSWORD, sign_up
from tests.families.helpers import act, family_of, link_to, remove
from tests.forms import USUAL_MATCH, parsed
from tests.pad.helpers import start_pad, tap
from tests.positions import can_place, find, finished
from tests.saved import Visitor, sent_on
from tests.tables.helpers import invite
from trekant.accounts.models import User

OF_EACH_ROUTE = 3
CHARGED = "accounts:download"  # The export writes to the rate limit.


@pytest.fixture
def site(db):
    """Mormor has a little of everything, and someone has asked for Emma's place."""
    family, mormor, emma = family_of("Mormor", "Emma")
    sign_up(mormor)
    emma.play_daily()
    mormor.play_daily()
    mormor.post(mormor.having_played(finished(target=None)).rounds.get().get_absolute_url())
    mormor.seated_at(find(can_place))
    tap(mormor, start_pad(mormor), "tile 0 345")
    assert mormor.post("/sammen/", {**USUAL_MATCH, "with": emma.player.pk}).status_code == 303
    (claimant := Visitor()).post(link_to(family), {"place": "Emma"})
    challenge = re.search(r"/udfordring/\w+/", mormor.get("/dagens-runde/").text)[0]
    links = [link_to(family), invite(mormor)[1], challenge]
    return SimpleNamespace(family=family, mormor=mormor, emma=emma, claimant=claimant, links=links)


def followed_links(visitor, *addresses):
    """Yields the route, the address, the answer and the queries of a few pages of each route."""
    waiting, visited = list(addresses), {}
    for address in waiting:
        route = resolve(urlsplit(address).path).view_name
        seen = visited.setdefault(route, set())
        if address in seen or len(seen) == OF_EACH_ROUTE:
            continue
        seen.add(address)
        with CaptureQueriesContext(connection) as queries:
            response = visitor.get(address)
        yield route, address, response, [each["sql"] for each in queries]
        links = (urljoin(address, link["href"]) for link in parsed(response).select("a[href]"))
        waiting += [urldefrag(link).url for link in links if link.startswith("/")]


def test_no_link_that_a_player_can_follow_writes_or_searches(site):
    with_account = followed_links(site.mormor, "/", "/opgaver/1/?action=solution")
    pages = [*with_account, *followed_links(site.emma, "/")]
    for route, address, response, queries in pages:
        writes = [each for each in queries if each.split()[0] != "SELECT" and route != CHARGED]
        assert (response.status_code < 400, writes) == (True, []), address
        assert response.wsgi_request.searches.seconds == [], address
    routes = {route for route, *_ in pages}
    assert "/konto/opret/" in {address for _, address, *_ in pages}
    assert {"games:review", "games:pad_line", "daily:day", "families:home"} <= routes


@contextmanager
def interrupted(after, deed):
    """Does the deed after that many of the block's queries, and in the end rolls it all back."""
    made = count()

    def query(execute, *arguments):
        if next(made) == after:
            deed()
        return execute(*arguments)

    with transaction.atomic():
        with connection.execute_wrapper(query):
            yield
        transaction.set_rollback(True)


def mormor_leaves(site):
    act(site.mormor.twin(), site.family, "leave")
    assert not site.mormor.player.memberships.exists()


def mormor_is_erased(site):
    site.mormor.twin().post("/konto/slet/", {"password": PASSWORD})
    assert not User.objects.exists()


def emma_is_removed(site):
    remove(site.mormor.twin(), site.family, site.emma)
    assert not site.emma.player.memberships.exists()


def both_leave(site):
    for each in (site.emma, site.mormor):
        act(each.twin(), site.family, "leave")
    assert not Family.objects.exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("reader", "deed"),
    [
        ("mormor", mormor_leaves),
        ("mormor", mormor_is_erased),
        ("emma", mormor_is_erased),
        ("emma", emma_is_removed),
        ("claimant", emma_is_removed),
        ("claimant", both_leave),
    ],
)
def test_a_page_bears_a_departure_between_any_two_of_its_queries(site, reader, deed, caplog):
    """It neither fails, nor logs or exports a game that has gone as damaged."""
    visitor = getattr(site, reader)
    for _, address, _, queries in list(followed_links(visitor, "/", *site.links)):
        for after in range(1, len(queries)):
            twin = visitor.twin()
            with interrupted(after, lambda: deed(site)):
                response = twin.get(address)
            assert response.status_code in (200, 302, 303, 404), (address, after)
            assert "ERROR" not in caplog.text, (address, after)
            assert '"damaged"' not in response.text, (address, after)


def test_a_password_for_an_account_that_has_just_been_erased_is_refused(site):
    twin, form = site.mormor.twin(), {"password": "forkert"}
    with CaptureQueriesContext(connection) as queries:
        site.mormor.twin().post("/konto/slet/", form)
    reads_account = [User._meta.db_table in each["sql"] for each in queries]
    with interrupted(reads_account.index(True), lambda: mormor_is_erased(site)):
        response = twin.post("/konto/slet/", {"password": PASSWORD})
    assert sent_on(response) == ("/", Notice.PERSON_GONE)
