"""A pad's tap at entry 1,000 beside one at entry 10, and a tap at six seats beside one at two."""

from collections import defaultdict
from itertools import count, cycle
from statistics import median

from games.engine.tiles import SPELLING
from tests.forms import USUAL_MATCH

from .player import HttpPlayer
from .servers import SITE, serving, use_scratch_data

PADS, ROUND, TAPS = 20, 40, 1500
_ids = count(10**9)


def write(player: HttpPlayer, pad: str, entries: int) -> float:
    """Rounds of tiles, each with its end. Gives the time of the last tap."""
    tiles = cycle(SPELLING)
    for number in range(1, entries + 1):
        said = f"tile {number % 2} {next(tiles)}"
        if number % ROUND == 0:
            said = "out 0 =0 =7"
        player.request(pad, {"tap": str(next(_ids)), "do": said}, htmx=True)
    return player.seconds


def new_pad(player: HttpPlayer, entries: int) -> str:
    player.open("/pointblok/")
    player.request("/pointblok/", {**USUAL_MATCH, "name1": "Mormor", "name2": "Emma"})
    pad = str(player.redirected_to)
    write(player, pad, entries)
    return pad


def pads(player: HttpPlayer) -> tuple[float, float]:
    long = new_pad(player, 1000)
    times = [(write(player, new_pad(player, 9), 1), write(player, long, 1)) for _ in range(PADS)]
    early, late = map(median, zip(*times, strict=True))
    return early, late


def table_by_link(port: int, size: int) -> list[HttpPlayer]:
    host, *guests = people = [HttpPlayer(port) for _ in range(size)]
    host.open("/sammen/")
    seats = {f"seat{place}": "person" for place in range(2, size + 1)}
    host.request("/sammen/", {**USUAL_MATCH, "name": "Vært", **seats})
    table = str(host.redirected_to)
    link = "/invitation/" + host.request(table).split("/invitation/")[1].partition("<")[0]
    for number, guest in enumerate(guests):
        guest.open(link)
        guest.request(link, {"name": f"Gæst {number}"})
    for person in people:
        person.open(table)
    return people


def seats(port: int) -> tuple[float, float]:
    """Each tap is a person's, at a table of people. A match that ends is set anew."""
    tables = {size: table_by_link(port, size) for size in (2, 6)}
    seconds: dict[int, list[float]] = defaultdict(list)
    while min(map(len, seconds.values()), default=0) < TAPS:
        for size, people in tables.items():
            for person in people * (6 // size):
                person.look()
                while (kind := person.next_tap().kind) not in ("wait", "rematch"):
                    person.tap()
                    seconds[size].append(person.seconds)
            if kind == "rematch":
                for person in people:
                    person.close()
                tables[size] = table_by_link(port, size)
    return median(seconds[2]), median(seconds[6])


def main() -> None:
    with use_scratch_data(), serving(SITE) as site, HttpPlayer(site.port) as player:
        rows = {"entry 10, entry 1,000": pads(player), "two seats, six": seats(site.port)}
    for label, (small, large) in rows.items():
        print(f"{label}: {1000 * small:.1f} and {1000 * large:.1f} ms, {large / small:.2f}×")


if __name__ == "__main__":
    main()
