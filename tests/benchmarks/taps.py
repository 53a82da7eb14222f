"""What a tap and an unchanged poll cost over HTTP, beside a bare view asked after every tap."""

import argparse
import re
from collections import defaultdict
from random import sample
from statistics import median

import django

from .player import HttpPlayer
from .servers import BARE, SITE, serving, use_scratch_data

TAPS = 7500
WARM_UP = 500
LATE_ROUND = 4


def store_matches(count: int) -> None:
    django.setup()
    from .filling import add_games, add_players  # needs Django set up

    add_games((player, None) for player in add_players(count // 5) for _ in range(5))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stored", type=int, default=0, help="matches to store beforehand")
    parser.add_argument("--taps", type=int, default=TAPS, help=f"after {WARM_UP} to warm up")
    parser.add_argument("--postgres", metavar="URL", help="a scratch database, which gets filled")
    options = parser.parse_args()
    seconds: dict[str, list[float]] = defaultdict(list)
    crowded_sizes = []
    with (
        use_scratch_data(options.postgres),
        serving(SITE) as site,
        serving(BARE) as bare,
        HttpPlayer(site.port) as player,
        HttpPlayer(bare.port) as yardstick,
    ):
        store_matches(options.stored)
        player.refuse_help()
        for count in range(WARM_UP + options.taps):
            kind = player.tap().kind
            tapped, size = player.seconds, player.size
            asking = [(yardstick, "/"), (player, f"{player.game}nyt/?revision={player.version}")]
            # Whichever follows the tap finds the processor's caches colder, so the order varies.
            for asker, path in sample(asking, 2):
                asker.request(path)
            assert player.status == 204
            if count < WARM_UP or kind not in ("choose", "place"):
                continue
            seconds["bare view"].append(yardstick.seconds)
            seconds["unchanged poll"].append(player.seconds)
            seconds[kind].append(tapped)
            round_number = int(re.findall(r'data-round="(\d+)"', player.page)[0])
            if round_number == 1:
                seconds[f"{kind}, round 1"].append(tapped)
            elif round_number >= LATE_ROUND:
                seconds[f"{kind}, round {LATE_ROUND} on"].append(tapped)
            if re.search(r"Bordet med 5\d", player.page):
                crowded_sizes.append(size)

    unit = median(seconds["bare view"])
    for label, times in sorted(seconds.items()):
        print(
            f"{label:20} {1000 * median(times):5.2f} ms {median(times) / unit:5.2f}× n={len(times)}"
        )
    if crowded_sizes:
        print(
            f"swap at 50 tiles or more: {median(crowded_sizes):.0f} B, at most {max(crowded_sizes)}"
        )


if __name__ == "__main__":
    main()
