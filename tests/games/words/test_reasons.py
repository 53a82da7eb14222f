import re
from itertools import islice
from random import Random
from statistics import mean

import pytest

from games.bots import choose_move, svaer
from games.bots.playout import after, lead, play_on
from games.bots.prospects import SAMPLES, prospects
from games.bots.sampling import samples
from games.engine import DRAW, PASS
from games.words.reasons import tip_reason
from games.words.viewer import ALONE
from tests.positions import (
    can_close_hexagon,
    can_place,
    find,
    mellem_move,
    must_draw,
    must_pass,
    random_states,
)


def test_a_hexagon_is_named_with_its_points():
    current = find(can_close_hexagon)
    move = mellem_move(current)
    expected = f"Lukker en sekskant: {sum(move.numbers) + 50} point."
    assert tip_reason(current.view(), move, ALONE) == expected


def test_when_nothing_fits_it_says_what_to_do_and_why():
    assert "Ingen af dine brikker passer. Træk" in tip_reason(find(must_draw).view(), DRAW, ALONE)
    assert "tre gange og skal melde pas" in tip_reason(find(must_pass).view(), PASS, ALONE)


def bonuses_open_to(current, seat):
    table, hand = current.position.table, current.position.hands[seat]
    return [table.bonus(p.cell) for p in table.placements(hand) if table.bonus(p.cell).points]


def test_every_claim_is_true_of_the_position():
    checked = set()
    for seed in range(40):
        for current in random_states(seed):
            view = current.view()
            if current.end or current.turn or len(view.placements()) < 2 or not view.events:
                continue
            move = choose_move(svaer.choose, current, 0)
            reason = tip_reason(view, move, ALONE)
            assert reason.lower().count("giver") <= 1, reason
            others = max(view.points(p) for p in view.placements() if p != move)
            then = current.after(len(current.events))
            then.play(move)
            claims = {
                r"Giver (\d+) point mindre": others - view.points(move),
                r"Giver flest point \((\d+)\)": view.points(move) > others and view.points(move),
                r"at du har (\d+) brik": len(
                    {p.tile for p in then.position.table.placements(then.position.hands[0])}
                ),
            }
            for pattern, truth in claims.items():
                if found := re.search(pattern, reason):
                    assert int(found[1]) == truth, reason
                    checked.add(pattern)
            if "åbner ingen" in reason:
                assert not bonuses_open_to(then, 1)
                checked.add("åbner ingen")
            if "lægger op til" in reason:
                assert bonuses_open_to(then, 0)
                checked.add("lægger op til")
    assert len(checked) == 5


@pytest.mark.parametrize("players", [2, 3])
def test_a_moves_prospects_add_up_to_what_the_play_outs_give(players):
    view = find(can_place, players).view()
    move = view.placements()[0]
    guesses = islice(samples(view, Random(len(view.events))), SAMPLES)
    expected = mean(lead(play_on(after(guess, move)), view) for guess in guesses)
    own_bonuses, own_tiles, their_bonuses, their_tiles, finish = prospects(view, move)
    now = view.scores[0] + view.points(move) - mean(view.scores[1:])
    assert now + own_bonuses + own_tiles - their_bonuses - their_tiles + finish == pytest.approx(
        expected
    )
    assert min(own_bonuses, their_bonuses) >= 0
    assert own_bonuses + their_bonuses > 0
