"""What a tap costs over HTTP, beside a bare Django view asked after every tap."""

import argparse
import re
from collections import defaultdict
from statistics import median

import django

from .player import HttpPlayer
from .servers import BARE, SITE, serving, use_scratch_data

TAPS = 8000
WARM_UP = 500
LATE_ROUND = 4


def store_matches(count: int) -> None:
    django.setup()
    from .filling import add_games, add_players  # needs Django set up

    add_games((player, None) for player in add_players(count // 5) for _ in range(5))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stored", type=int, default=0, help="matches to store beforehand")
    stored = parser.parse_args().stored
    seconds: dict[str, list[float]] = defaultdict(list)
    crowded_sizes = []
    with (
        use_scratch_data(),
        serving(SITE) as site,
        serving(BARE) as bare,
        HttpPlayer(site.port) as player,
        HttpPlayer(bare.port) as yardstick,
    ):
        store_matches(stored)
        player.start_match()
        for count in range(TAPS):
            kind = player.tap().kind
            yardstick.request("/")
            if count < WARM_UP or kind not in ("choose", "place"):
                continue
            seconds["bare view"].append(yardstick.seconds)
            seconds[kind].append(player.seconds)
            round_number = int(re.findall(r'data-round="(\d+)"', player.page)[0])
            if round_number == 1:
                seconds[f"{kind}, round 1"].append(player.seconds)
            elif round_number >= LATE_ROUND:
                seconds[f"{kind}, round {LATE_ROUND} on"].append(player.seconds)
            if re.search(r"Bordet med 5\d", player.page):
                crowded_sizes.append(player.size)

    unit = median(seconds["bare view"])
    for label, times in sorted(seconds.items()):
        print(
            f"{label:20} {1000 * median(times):5.2f} ms {median(times) / unit:4.1f}× n={len(times)}"
        )
    if crowded_sizes:
        print(
            f"swap at 50 tiles or more: {median(crowded_sizes):.0f} B, at most {max(crowded_sizes)}"
        )


if __name__ == "__main__":
    main()
