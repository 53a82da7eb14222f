import re

from games.bots import choose_move, svaer
from games.engine import DRAW, PASS
from games.reasons import tip_reason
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
    assert tip_reason(current.view(), move) == expected


def test_when_nothing_fits_it_says_what_to_do_and_why():
    assert "Ingen af dine brikker passer. Træk" in tip_reason(find(must_draw).view(), DRAW)
    assert "tre gange og må melde pas" in tip_reason(find(must_pass).view(), PASS)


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
            reason = tip_reason(view, move)
            others = max(view.points(p) for p in view.placements() if p != move)
            after = current.after(len(current.events))
            after.play(move)
            claims = {
                r"Giver (\d+) point mindre": others - view.points(move),
                r"Giver flest point \((\d+)\)": view.points(move) > others and view.points(move),
                r"efterlader dig med (\d+) brik": len(
                    {p.tile for p in after.position.table.placements(after.position.hands[0])}
                ),
            }
            for pattern, truth in claims.items():
                if found := re.search(pattern, reason):
                    assert int(found[1]) == truth, reason
                    checked.add(pattern)
            if "åbner ingen" in reason:
                assert not bonuses_open_to(after, 1)
                checked.add("åbner ingen")
            if "gør klar til" in reason:
                assert bonuses_open_to(after, 0)
                checked.add("gør klar til")
    assert len(checked) == 5
