from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.bots import choose_move, levels, playout, search
from games.bots.best_line import best_known
from games.bots.inference import infer_hands, sample_positions
from games.engine import Deal, Round
from games.engine.tiles import tile_set
from tests.positions import can_close_hexagon, find, finished, mellem_move, random_states


@settings(max_examples=25)
@given(seed=st.integers(0, 10**6), players=st.integers(2, 4))
def test_a_sample_agrees_with_everything_the_seat_has_seen(seed, players):
    for current in islice(random_states(seed, players), 1, None, 4):
        view = current.view()
        guess = next(sample_positions(view, Random(seed)))
        assert guess.hands[view.seat] == view.hand
        assert tuple(map(int.bit_count, guess.hands)) == view.hand_sizes
        assert sum(guess.hands) + tile_set(guess.pool) == view.table.unlaid
        for hand, groups in zip(guess.hands, infer_hands(view), strict=True):
            needed = 0
            for count, possible in groups:
                needed += count
                assert (hand & possible).bit_count() >= needed


def test_the_budget_is_a_count_of_play_outs(monkeypatch):
    view, played_out = find(lambda view: len(view.placements()) > 6, players=3).view(), []

    def counting(position):
        played_out.append(position)
        return playout.play_on(position)

    monkeypatch.setattr(search, "play_on", counting)
    move = levels.ekspert(view, "seed")
    count = len(played_out)
    assert search.PLAYOUTS.batch * 7 <= count <= search.PLAYOUTS.budget
    assert (levels.ekspert(view, "seed"), len(played_out)) == (move, 2 * count)


def test_going_out_is_worthless_if_it_hands_the_match_to_another():
    ended = finished()
    assert ended.scores[0] != ended.scores[1]
    winner = ended.scores.index(max(ended.scores))

    def chance(own_total, other_total):
        totals = {winner: own_total, 1 - winner: other_total}
        carried = tuple(totals[seat] - ended.scores[seat] for seat in range(2))
        return playout.winning_chance(ended.position, ended.view(winner)._replace(carried=carried))

    assert chance(390, 400) == pytest.approx(0, abs=0.01)
    assert chance(400, 399) == pytest.approx(1, abs=0.01)
    assert 0.4 < chance(390, 399) < 0.5


def minimax(current, worth):
    """Search the whole game tree slowly and literally, on checked rounds."""
    if current.end:
        return worth(current)
    results = []
    for move in current.legal_moves():
        following = current.after(len(current.events))
        following.play(move)
        results.append(minimax(following, worth))
    return max(results) if current.turn == 0 else min(results)


def small_endgame(view):
    return (
        playout.hands_are_known(view) and sum(view.hand_sizes) <= 7 and len(view.placements()) > 1
    )


@pytest.mark.parametrize("start", [0, 100, 200, 300])
def test_the_endgame_search_is_exact(start):
    current = find(small_endgame, start=start)
    for move in current.legal_moves():
        following = current.after(len(current.events))
        following.play(move)
        margin = minimax(following, lambda end: end.scores[0] - end.scores[1])
        last, is_exact = playout.endgame_outcome(current.view(), move, playout.lead)
        assert (playout.lead(last, current.view()), is_exact) == (margin, True)


def test_it_takes_fewer_points_when_that_keeps_the_opponent_short_of_the_target():
    def endings(current):
        """Return each move's final scores, if both seats then play for the margin."""
        results = {}
        for move in current.legal_moves():
            following = current.after(len(current.events))
            following.play(move)
            results[move] = minimax(following, lambda e: (e.scores[0] - e.scores[1], e.scores[1]))
        return results

    for start in range(0, 3000, 25):
        current = find(small_endgame, start=start)
        results = endings(current)
        richest = max(results, key=results.get)
        conceded = results[richest][1]
        if any(m < results[richest][0] and other < conceded for m, other in results.values()):
            # The seat is far behind, and the best margin lets the opponent reach exactly 400.
            at_the_brink = Round(current.deal, current.moves, carried=[0, 400 - conceded])
            if choose_move(levels.ekspert, at_the_brink, 0) != richest:
                assert results[choose_move(levels.ekspert, current, 0)][0] == results[richest][0]
                return
    pytest.fail("Ekspert never played for the match")


@pytest.mark.parametrize("start", [0, 40, 80])
def test_its_advice_never_leaves_a_hexagon_for_a_plain_tile(start):
    view = find(can_close_hexagon, start=start).view()
    assert view.bonus(levels.advise(view, "")).points


@pytest.mark.parametrize("seed", range(4))
def test_the_best_known_line_is_a_legal_round_against_mellem_and_beats_plain_play(seed):
    line, plain = best_known(Deal.shuffled(2, Random(seed)), width=30), finished(seed)
    assert line.end
    for index, event in enumerate(line.events):
        assert event.seat == 0 or event.move == mellem_move(line.after(index))
    assert line.scores[0] - line.scores[1] > plain.scores[0] - plain.scores[1]
