"""People who play together over HTTP, as tests set them up."""

import re

from games.models import Game, Seat
from stats.figures import GameCount, figures
from tests.forms import USUAL_MATCH
from tests.positions import can_go_out, find, mellem_move
from tests.saved import Visitor, store_seats

NAMES = ("Mormor", "Emma", "Far", "Åse")


def game_at(response):
    return Game.objects.get(pk=re.match(r"/spil/(\d+)/", response.url)[1])


def invite(host, **form):
    game = game_at(host.post("/sammen/", {**USUAL_MATCH, "name": NAMES[0], **form}))
    return game, link_in(host.get(game.get_absolute_url()), "invitation")


def gather(host, *guests, **form):
    """Tick these relatives, and send the form."""
    ticked = {"with": [each.player.pk for each in guests]}
    return host.post("/sammen/", USUAL_MATCH | ticked | form)


def link_in(response, kind):
    return re.search(rf'class="address"[^>]*>http://testserver(\S*/{kind}/\S+?/)<', response.text)[
        1
    ]


def by_link(current, people=2, **fields):
    """A table at this position, and its people. Computers have the last seats."""
    visitors = [Visitor().as_guest() for _ in range(people)]
    seats = [
        Seat(player=each.player, name=name) for each, name in zip(visitors, NAMES, strict=False)
    ]
    return _stored(seats, current, mode=Game.Mode.LINK, **fields), *visitors


def on_one_device(visitor, current, people=2, **fields):
    seats = [Seat(player=visitor.player, name=name) for name in NAMES[:people]]
    return _stored(seats, current, mode=Game.Mode.DEVICE, **fields)


def _stored(seats, current, **fields):
    computers = ("Ida", "Otto")[: len(current.deal.hands) - len(seats)]
    seats += [Seat(level="mellem", name=name) for name in computers]
    return store_seats(seats, current, **fields)


def finished_match():
    current = find(can_go_out, carried=[500, 0])
    game, mormor, emma = by_link(current)
    mormor.act(game, mellem_move(current))
    return game, mormor, emma


def play_round(game, by_seat):
    game.refresh_from_db()
    while not (current := game.current_round()).end:
        assert by_seat[current.turn].act(game, mellem_move(current)).status_code == 200
        assert game.moves != current.spelled()


def hand_in(response):
    return re.findall(r'aria-label="Brik (\d-\d-\d)', response.text)


def matches_of(player):
    """The matches that Statistik counts for them."""
    return (figures(player) or {"matches": GameCount()})["matches"]
