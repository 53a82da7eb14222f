"""The pad must come to the same totals as the engine."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import Deal, Round
from games.engine.rules import PLAYER_COUNTS
from games.engine.scoring import ends_match
from games.pad.entries import Journal
from games.pad.forms import EndForm, MoveForm
from games.pad.totals import Totals
from tests.house_rules import any_rules
from tests.pad.helpers import action_of, end_fields, mark_of


def entry_of(form):
    assert form.is_valid(), form.errors
    return form.entry


@settings(max_examples=40)
@given(st.integers(), st.sampled_from(PLAYER_COUNTS), any_rules, st.sampled_from([None, 200]))
def test_the_pad_has_the_engines_totals_after_every_move(seed, players, rules, target):
    rng, journal, totals = Random(seed), Journal(), [0] * players

    def enter(form):
        journal.add(str(len(journal.rows)), entry_of(form))
        return Totals(journal.entries, players, target, rules)

    for _ in range(3):
        current = Round(Deal.shuffled(players, rng, rules), carried=totals, rules=rules)
        while not current.end:
            before = current.totals
            event = current.play(rng.choice(current.legal_moves()))
            kind, _, tile = action_of(event).partition(":")
            fields = {"seat": event.seat, "kind": kind, "tile": tile, "bonus": mark_of(event)}
            before[event.seat] += event.points
            assert enter(MoveForm(players, fields)).by_seat == before
        on_pad, totals = enter(EndForm(players, end_fields(current))), current.totals
        assert (on_pad.by_seat, on_pad.is_over) == (totals, ends_match(totals, target))
        if on_pad.is_over:
            break
    assert Journal(str(journal)).entries == journal.entries
