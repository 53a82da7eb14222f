"""Train a part of the evaluation. The defaults made the files that the site uses."""

import argparse
import json
from pathlib import Path

from games.bots.evaluation import WEIGHTS

from .hand_fit import fit_hands
from .learning import ROUNDS_A_BATCH, train


def _hands_json(rounds: int, seed: int) -> str:
    parts = fit_hands(rounds, seed).as_json()
    lines = (f"{json.dumps(name)}: {json.dumps(figures)}" for name, figures in parts.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _network_json(rounds: int, seed: int) -> str:
    for batch, (weights, error) in enumerate(train(rounds, seed), 1):  # noqa: B007
        print(f"{batch * ROUNDS_A_BATCH} rounds: off by {error:.1f} points", flush=True)
    return "[\n" + ",\n".join(json.dumps(row, separators=(",", ":")) for row in weights) + "\n]\n"


_PARTS = {"hands": (_hands_json, 30_000), "network": (_network_json, 150_000)}


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("part", choices=_PARTS)
    parser.add_argument("--rounds", type=int, help="of self-play")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--into", type=Path, default=WEIGHTS, metavar="DIRECTORY")
    options = parser.parse_args(arguments)
    make, usual_rounds = _PARTS[options.part]
    rounds = usual_rounds if options.rounds is None else options.rounds
    if rounds < ROUNDS_A_BATCH:
        parser.error(f"--rounds must be at least {ROUNDS_A_BATCH}")
    if options.seed < 0:
        parser.error("--seed must not be negative")
    if not options.into.is_dir():
        parser.error(f"{options.into} is not a directory")
    (options.into / f"{options.part}.json").write_text(make(rounds, options.seed))


if __name__ == "__main__":
    main()
