"""Building a page only reads."""

from urllib.parse import urldefrag, urljoin, urlsplit

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import resolve

from tests.families.helpers import family_of
from tests.forms import parsed
from tests.pad.helpers import start_pad, tap
from tests.positions import can_place, find, finished
from tests.tables.helpers import invite

OF_EACH_ROUTE = 3
CHARGED = "accounts:download"  # The export writes to the rate limit.


def test_no_link_that_a_player_can_follow_writes_or_searches(db):
    _, player, other = family_of("Mormor", "Emma")
    other.play_daily()
    player.play_daily()
    player.post(player.having_played(finished(target=None)).rounds.get().get_absolute_url())
    player.seated_at(find(can_place))
    invite(player)
    tap(player, start_pad(player), "tile:345", seat="0")

    waiting, visited = ["/", "/opgaver/1/?action=solution"], {}
    for address in waiting:
        route = resolve(urlsplit(address).path)
        addresses = visited.setdefault(route.view_name, set())
        if route.view_name == CHARGED or address in addresses or len(addresses) == OF_EACH_ROUTE:
            continue
        addresses.add(address)
        with CaptureQueriesContext(connection) as queries:
            response = player.get(address)
        writes = [each["sql"] for each in queries if each["sql"].split()[0] != "SELECT"]
        assert (response.status_code < 400, writes) == (True, []), address
        assert response.wsgi_request.searches.seconds == [], address
        links = (urljoin(address, link["href"]) for link in parsed(response).select("a[href]"))
        waiting += [urldefrag(link).url for link in links if link.startswith("/")]
    assert {"games:review", "games:pad_line", "daily:day", "families:home"} <= visited.keys()
