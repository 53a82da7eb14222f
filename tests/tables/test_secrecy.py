"""Reshuffling what a seat cannot see changes nothing that the site sends it."""

import re
from random import Random

import pytest
from django.db import transaction

from games.engine import DRAW, Deal, IllegalMove, Round
from games.engine.tiles import SPELLING, members
from games.models import Game
from games.play.selection import SheetName
from games.push.models import Subscription
from tests.positions import random_states
from tests.push.mock import wait_until_sent
from tests.saved import HTMX
from tests.tables.helpers import by_link, on_one_device

SEEDS = range(9)
_MASKED_TOKEN = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock"), pytest.mark.one_database]


def position(seed):
    """Two to four seats, anywhere in a round that has not ended."""
    *_, ended = random_states(seed, players=2 + seed % 3)
    return ended.after(Random(seed).randrange(len(ended.events) - 1))


def reshuffled(current, seen_seats, rng):
    """The same moves from another deal, in which the other hands and the pool have changed."""
    hands = current.position.hands
    hidden = [
        tile for seat, hand in enumerate(hands) if seat not in seen_seats for tile in members(hand)
    ]
    hidden += current.deal.pool[current.position.drawn :]
    other = current
    for _ in range(150):
        order = other.deal.order
        a, b = map(order.index, rng.sample(hidden, 2))
        order[a], order[b] = order[b], order[a]
        try:
            swapped = Round(Deal.from_order(order, len(hands)), current.moves)
        except IllegalMove:  # someone would have had a tile that fitted, when they drew
            continue
        if swapped.events == current.events and swapped.turn == current.turn:
            other = swapped
    assert other.position.hands != hands
    return other


def sent(response):
    headers = {name: value for name, value in response.items() if name != "Content-Length"}
    return response.status_code, headers, _MASKED_TOKEN.sub("", response.text)


def everything_sent(person, game, dealt, tiles, **uncovering):
    """All that the person can get with this deal stored, leaving the game as it was."""
    url, form = game.get_absolute_url(), {"version": game.version, **uncovering}
    paths = [url, "/", "/spil/", "/statistik/", "/konto/data/", f"{url}hent/"]
    paths += [f"{url}gennemgang/1/", *(f"{url}nyt/?revision={each}" for each in (0, 1))]
    looks = [{}, {"seen": "1.0.0", "refresh": 1}, *({"show": each} for each in SheetName)]
    looks += [{"choice": tile} for tile in tiles]
    with transaction.atomic():
        Game.objects.filter(pk=game.pk).update(deal=str(dealt.deal))
        got = {path: sent(person.get(path)) for path in paths}
        got |= {str(look): sent(person.look(game, **form, **look)) for look in looks}
        # A tip uncovers the hand of the one in turn, so it is not asked for under the cover.
        asks_for_a_tip = game.mode == Game.Mode.LINK or bool(uncovering)
        for action in ["555@0,0", "undo", "next", "say:nice", *["tip"] * asks_for_a_tip]:
            got[action] = sent(person.post(url, {**form, "action": action}, headers=HTMX))
        got["the tip again"] = sent(person.look(game, show="tip"))
        transaction.set_rollback(True)
    return got


def assert_alike(person, game, current, seen_seats, seed, **uncovering):
    other = reshuffled(current, seen_seats, Random(seed))
    # Tiles to ask about: some from each hand, so also ones that only another holds.
    asked = [SPELLING[tile] for hand in current.position.hands for tile in [*members(hand)][:2]]
    before, after = (
        everything_sent(person, game, each, asked, **uncovering) for each in (current, other)
    )
    assert 'id="bord"' in before["{}"][2]
    for request in before:
        assert before[request] == after[request], request


@pytest.mark.parametrize("seed", SEEDS)
def test_by_link(seed):
    current = position(seed)
    players = len(current.deal.hands)
    game, *people = by_link(current, people=players)
    for seat in (current.turn, (current.turn + 1) % players):
        assert_alike(people[seat], game, current, [seat], seed)


@pytest.mark.parametrize("seed", SEEDS[:6])
def test_on_one_device_under_the_cover_and_with_one_hand_shown(visitor, seed):
    current = position(seed)
    game = on_one_device(visitor, current, people=len(current.deal.hands))
    assert_alike(visitor, game, current, [], seed)
    assert_alike(visitor, game, current, [current.turn], seed, hand=current.turn)


def test_the_comparison_notices_a_hand_that_has_changed():
    current = position(0)
    game, mormor, _ = by_link(current)
    with pytest.raises(AssertionError, match="/spil/"):
        assert_alike(mormor, game, current, [], 0)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("seed", SEEDS[:3])
def test_the_push_that_a_move_sends(push_service, seed):
    current = position(seed)
    while (move := current.legal_moves()[0]) is DRAW:
        current.play(move)
    played = Round(current.deal, [*current.moves, move])
    game, *people = by_link(current, people=len(current.deal.hands))
    browsers = [push_service.new_browser() for _ in people]
    for person, browser in zip(people, browsers, strict=True):
        Subscription.objects.create(player=person.player, **browser.form)

    messages = []
    for dealt in (played, reshuffled(played, [played.turn], Random(seed))):
        Game.objects.update(deal=str(dealt.deal), moves=current.spelled(), turn=current.turn)
        people[current.turn].act(game, move)
        messages.append(browsers[played.turn].next_push().message)
        wait_until_sent()  # with the clock stopped, the next message would pass for this one
    assert messages[0] == messages[1]
    assert (messages[0]["title"], messages[0]["url"]) == ("Det er din tur", game.get_absolute_url())
    assert all(browser.inbox.empty() for browser in browsers)
