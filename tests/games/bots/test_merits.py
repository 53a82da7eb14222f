"""Each kind of reason, checked by asking the engine what a hand could then play."""

from collections import Counter
from itertools import permutations

from games.bots.merits import Merit, plain_reason, reason_for
from games.engine import PASS, Round
from games.engine.tiles import NUMBERS, members
from tests.positions import random_states


def after(current, move):
    following = current.after(len(current.events))
    following.play(move)
    return following


def offers(current: Round, tiles):
    """What a player holding these tiles could lay, and for what bonus."""
    view = current.view(0)._replace(turn=0, end=None, hand=tiles)
    return {move: view.bonus(move) for move in view.legal_moves() if move not in ("draw", PASS)}


def bonuses(current, tiles):
    return {move: bonus for move, bonus in offers(current, tiles).items() if bonus.points}


def fitting(current, tiles):
    return len({move.tile for move in offers(current, tiles)})


def edges(tiles):
    return len(
        {(n[i], n[(i + 1) % 3]) for n in (NUMBERS[t] for t in members(tiles)) for i in range(3)}
    )


def holds(reason, current, move, rival):
    merit, bonus, amount = reason
    seat, unseen = current.turn, current.view().unseen
    mine, theirs = after(current, move), after(current, rival)
    hand, kept, other = (each.position.hands[seat] for each in (current, mine, theirs))
    before, left, instead = (bonuses(each, unseen) for each in (current, mine, theirs))
    match merit:
        case Merit.BONUS:
            return mine.events[-1].bonus == bonus and bonus.points > 0
        case Merit.GOES_OUT:
            return mine.end == "out"
        case Merit.SETS_UP:
            already = bonuses(current, hand).keys() | bonuses(theirs, other).keys()
            return bonus in [b for m, b in bonuses(mine, kept).items() if m not in already]
        case Merit.OPENS_NOTHING:
            opened = [b for m, b in instead.items() if m not in before]
            return bonus in opened and left.keys() <= before.keys()
        case Merit.FEWER_REPLIES:
            return amount == fitting(mine, unseen) < fitting(theirs, unseen)
        case Merit.MORE_TO_PLAY:
            return amount == fitting(mine, kept) > fitting(theirs, other)
        case Merit.MORE_EDGES:
            return amount == edges(kept) > edges(other)
    return merit is Merit.NONE


def test_every_kind_of_reason_is_a_fact_about_the_position():
    seen = Counter()
    for seed in range(60):
        for current in random_states(seed, players=2 + seed % 3):
            view = current.view()
            for move, rival in permutations(view.placements()[:4] if view.events else [], 2):
                for reason in {reason_for(view, move, rival), plain_reason(view, move)} - {None}:
                    seen[reason.merit] += 1
                    if seen[reason.merit] <= 60:
                        assert holds(reason, current, move, rival), (seed, reason)
    assert set(seen) == set(Merit)
