"""Taps here beside taps in another checkout, turn about, so that the machine's drift hits both."""

import argparse
from collections import defaultdict
from pathlib import Path
from statistics import median

from .player import HttpPlayer
from .servers import SITE, serving, use_scratch_data

WARM_UP = 200


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="it uses this .venv unless it has its own")
    parser.add_argument("--taps", type=int, default=4000, help="for each of the two")
    options = parser.parse_args()
    with (
        use_scratch_data(),
        serving(SITE) as site,
        serving(SITE, options.checkout) as other_site,
        HttpPlayer(site.port) as here,
        HttpPlayer(other_site.port) as there,
    ):
        here.refuse_help()  # so that both make the same kinds of tap
        there.refuse_help()
        for _ in range(WARM_UP):
            here.tap()
            there.tap()
        seconds: dict[tuple[HttpPlayer, str], list[float]] = defaultdict(list)
        cpu, other_cpu = -site.cpu_seconds(), -other_site.cpu_seconds()
        for _ in range(options.taps):
            for player in (here, there):
                seconds[player, player.tap().kind].append(player.seconds)
        cpu, other_cpu = cpu + site.cpu_seconds(), other_cpu + other_site.cpu_seconds()
        for _ in range(options.taps):
            for player in (here, there):
                player.request(f"{player.game}nyt/?revision={player.version}")
                seconds[player, "poll"].append(player.seconds)

    rows = {
        kind: (median(seconds[here, kind]), median(seconds[there, kind]))
        for kind in ("choose", "place", "draw", "poll")
    }
    rows["CPU a tap"] = cpu / options.taps, other_cpu / options.taps
    for label, (own, other) in rows.items():
        print(
            f"{label:10} {1000 * own:5.2f} ms here, {1000 * other:5.2f} there: {own / other:.2f}×"
        )


if __name__ == "__main__":
    main()
