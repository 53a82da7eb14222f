"""How many taps, and so requests, a turn takes: for a new player, and with each aid off."""

import re
from collections import Counter

from .player import HttpPlayer
from .servers import SITE, serving, use_scratch_data

TURNS = 3000
IN_A_TURN = ("choose", "place", "draw", "pass")
PASSED = re.compile(r"Du (trak \d+ brik\w* og )?meldte pas")


def taps_a_turn(player: HttpPlayer) -> float:
    """A turn ends with a tile or a pass, and a run of draws can end in a pass by itself."""
    taps = Counter[str]()
    while taps["turns"] < TURNS:
        kind = player.tap().kind
        taps["taps"] += kind in IN_A_TURN
        announced = player.page.partition("innerHTML:#announcer")[2]
        has_passed = kind == "draw" and bool(PASSED.search(announced))
        taps["turns"] += kind in ("place", "pass") or has_passed
    return taps["taps"] / taps["turns"]


def main() -> None:
    with (
        use_scratch_data(),
        serving(SITE) as site,
        HttpPlayer(site.port, "let") as new,
        HttpPlayer(site.port, "let") as unaided,
    ):
        new.start_match()
        own = taps_a_turn(new)
        unaided.refuse_help()
        other = taps_a_turn(unaided)
    print(f"a new player {own:.2f}, unaided {other:.2f}: {1 - own / other:.0%} fewer")


if __name__ == "__main__":
    main()
