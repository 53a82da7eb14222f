"""Rounds for tests: dealt by hand, or found in seeded play."""

from random import Random

from games.bots import choose_move, mellem
from games.display.svg import bounds
from games.engine import STANDARD, Deal, Round, parse_move
from games.engine.tiles import BY_SPELLING, TILES

_found = {}


def tile(spelling):
    return BY_SPELLING[spelling]


def dealt(*hands, pool="", moves="", **match):
    """A round with these hands. `pool` is the front of the pool."""
    named = [tile(each) for text in (*hands, pool) for each in text.split()]
    order = named + [each for each in TILES if each not in named]
    deal = Deal.from_order(order, len(hands), match.get("rules", STANDARD))
    return Round(deal, map(parse_move, moves.split()), **match)


def mellem_move(current):
    return choose_move(mellem.choose, current, 0)


def shuffled(seed, players=2, **match):
    return Round(Deal.shuffled(players, Random(seed), match.get("rules", STANDARD)), **match)


def random_states(seed, players=2, rules=STANDARD):
    """One round as it grows, by random legal moves; the last state is its end."""
    rng = Random(seed)
    current = Round(Deal.shuffled(players, rng, rules), rules=rules)
    while not current.end:
        yield current
        current.play(rng.choice(current.legal_moves()))
    yield current


def find(wanted, players=2, start=0, **match):
    """The first position in Mellem's self-play with seat 0 to move and `wanted(view)` true."""
    search = (wanted, players, start, repr(match))
    if search not in _found:
        _found[search] = _search(wanted, players, start, match)
    return Round(*_found[search], **match)  # a new one, as tests play on in it


def _search(wanted, players, start, match):
    for seed in range(start, start + 5000):
        current = shuffled(seed, players, **match)
        while not current.end:
            if current.turn == 0 and wanted(current.view()):
                return current.deal, tuple(current.moves)
            current.play(mellem_move(current))
    raise AssertionError("no such position")


def finished(seed=0, players=2, **match):
    current = shuffled(seed, players, **match)
    while not current.end:
        current.play(mellem_move(current))
    return current


def can_place(view):
    return len(view.table.tiles) > 3 and len(view.placements()) > 1 and view.hand.bit_count() > 3


def must_draw(view):
    return not view.placements() and view.draws == 0 and view.pool_size > 3


def must_pass(view):
    return not view.placements() and view.draws == 3


def can_go_out(view):
    return view.hand.bit_count() == 1 and bool(view.placements())


def can_close_hexagon(view):
    return view.hand.bit_count() > 2 and any(view.bonus(p).hexagons for p in view.placements())


def opens_with_a_choice(view):
    return not view.events and len(view.placements()) == 3


def crowded(view):
    """Fifty tiles on the table, and a tile that fits in several places."""
    tiles = [placement.tile for placement in view.placements()]
    return len(view.table.tiles) >= 50 and len(tiles) > len(set(tiles))


def _spread(view, tile):
    return bounds(each.cell for each in view.placements() if each.tile == tile)


def far_apart(view):
    """A crowded table, and a tile whose slots a phone cannot show at once."""
    return crowded(view) and any(_spread(view, p.tile).width > 750 for p in view.placements())


def widest_spread(current):
    view = current.view()
    return max((p.tile for p in view.placements()), key=lambda tile: max(_spread(view, tile)[2:]))


def three_draws_ahead():
    """A position where a doubled draw would be legal, and so would show."""
    current = find(must_pass)
    return current.after(len(current.events) - 3)


def passing_up_a_hexagon(start=0, **match):
    """A finished round in which seat 0 could close a hexagon, and never does."""
    for seed in range(start, start + 5000):
        current, could = shuffled(seed, **match), False
        while not current.end:
            view, move = current.view(), mellem_move(current)
            if view.seat == 0 and can_close_hexagon(view):
                could = True
                move = min(view.placements(), key=lambda p: (view.bonus(p).points, -p.tile))
            current.play(move)
        if could and not any(e.bonus.hexagons for e in current.events if e.seat == 0):
            return current
    raise AssertionError("no such round")
