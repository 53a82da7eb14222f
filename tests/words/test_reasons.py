import re

from games.bots import choose_move, levels
from games.engine import DRAW, PASS
from games.words.coaching import tip_reason
from games.words.names import ALONE
from tests.positions import (
    can_close_hexagon,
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


def test_a_tips_figures_are_the_points_at_stake():
    checked = set()
    for seed in range(20):
        for current in random_states(seed):
            view = current.view()
            if current.end or current.turn or len(view.placements()) < 2 or not view.events:
                continue
            move = choose_move(levels.svaer, current, 0)
            reason = tip_reason(view, move, ALONE)
            others = max(view.points(p) for p in view.placements() if p != move)
            claims = {
                r"Giver (\d+) point mindre": others - view.points(move),
                r"Giver flest point \((\d+)\)": view.points(move) > others and view.points(move),
                r"Giver (\d+) point og": view.points(move) == others and others,
            }
            for pattern, truth in claims.items():
                if found := re.search(pattern, reason):
                    assert int(found[1]) == truth, reason
                    assert reason.lower().count("giver") == 1, reason
                    checked.add(pattern)
    assert len(checked) == 3
