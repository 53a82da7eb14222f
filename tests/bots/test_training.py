import json
import shutil
from random import Random

import numpy as np
import pytest

from games.bots.evaluation import CURRENT, WEIGHTS, load
from games.bots.network import Network
from training import learning
from training.__main__ import main
from training.learning import examples_from_round


def errors(network, examples):
    return np.array([network.value(each.features) - each.to_come for each in examples])


@pytest.fixture(scope="module")
def examples():
    rng = Random(0)
    return [each for _ in range(40) for each in examples_from_round(CURRENT.network, rng)]


def test_the_shipped_network_foresees_its_own_play(examples):
    """This fails when an input changes its meaning and the network is not trained again."""
    wrong_by = errors(CURRENT.network, examples)
    assert abs(wrong_by.mean()) < 3
    assert wrong_by.std() < 0.82 * np.std([each.to_come for each in examples])


def test_a_short_training_learns_and_can_be_repeated(examples, monkeypatch):
    monkeypatch.setattr(learning, "ROUNDS_A_BATCH", 30)
    run = [weights for weights, _ in learning.train(240, seed=0)]
    assert next(learning.train(240, seed=0))[0] == run[0]
    untaught = np.std([each.to_come for each in examples])
    assert errors(Network(run[-1]), examples).std() < 0.95 * untaught


def test_a_short_fit_of_the_hands_loads_and_is_near_the_shipped_one(tmp_path):
    shutil.copy(WEIGHTS / "network.json", tmp_path)
    main(["hands", "--rounds", "500", "--into", str(tmp_path)])
    short, shipped = load(tmp_path).hands.standard, CURRENT.hands.standard
    assert short.by_fitting == pytest.approx(shipped.by_fitting, abs=6)
    assert short.about_to_go_out == pytest.approx(shipped.about_to_go_out, abs=15)


@pytest.mark.slow
@pytest.mark.one_database
def test_the_trainer_makes_the_shipped_fit_of_the_hands(tmp_path):
    main(["hands", "--into", str(tmp_path)])
    made, shipped = (json.loads((each / "hands.json").read_text()) for each in (tmp_path, WEIGHTS))
    assert made == shipped


@pytest.mark.parametrize("option", [["--rounds", "0"], ["--seed", "-1"], ["--into", "nowhere"]])
def test_a_bad_option_is_refused_before_any_training(option, capsys):
    with pytest.raises(SystemExit):
        main(["network", *option])
    assert "error:" in capsys.readouterr().err
