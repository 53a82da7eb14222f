from random import Random

import pytest

from games.engine import STANDARD
from games.models import DamagedGame, Game
from tests.positions import finished, mellem_move


def replayed(deal, moves):
    return Game(deal=str(deal), moves=moves, carried=[]).replayed(2, 400, STANDARD)


def test_a_replay_does_not_depend_on_what_was_replayed_or_played_before():
    one = finished(3)
    other = one.after(0)
    rng = Random(3)
    while not other.end:
        other.play(rng.choice(other.legal_moves()))

    for _ in range(200):
        line = rng.choice([one, other])
        wanted = line.after(rng.randrange(len(line.moves)))
        current = replayed(line.deal, wanted.spelled())
        assert (current.position, current.events) == (wanted.position, wanted.events)
        current.play(mellem_move(current))


def test_a_bad_move_after_known_ones_is_still_damage():
    played = finished(3).after(6)
    replayed(played.deal, played.spelled())
    with pytest.raises(DamagedGame):
        replayed(played.deal, f"{played.spelled()} 555@40,0")
    assert replayed(played.deal, played.spelled()).events == played.events
