"""What a search judges unfinished positions by, as one value. `python -m training` makes it."""

import json
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from .leaves import HandFit
from .network import Network

WEIGHTS = Path(__file__).with_name("weights")


class Evaluation(NamedTuple):
    version: str  # changes whenever a figure does, so that a stored judgement can be dated
    hands: HandFit  # for any table and rules
    network: Network  # for two players under standard rules


def load(directory: Path) -> Evaluation:
    hands, network = (
        json.loads((directory / name).read_bytes()) for name in ("hands.json", "network.json")
    )
    version = sha256(json.dumps([hands, network]).encode()).hexdigest()[:12]
    return Evaluation(version, HandFit.from_json(hands), Network(network))


CURRENT = load(WEIGHTS)
