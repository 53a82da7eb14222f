"""What a day's first player waits for: a deal that passes, and the computers' rounds at the end."""

from datetime import date, timedelta
from random import Random
from statistics import fmean, median
from time import process_time

import django

from games.engine import Deal

from .servers import use_scratch_data

SHUFFLES, DAYS, MEASURED_DAYS = 1000, 200, 20
FIRST = date(2026, 1, 1)


def report(label: str, seconds: list[float]) -> None:
    print(f"{label}: median {1000 * median(seconds):.0f} ms, slowest {1000 * max(seconds):.0f}")


def main() -> None:
    with use_scratch_data():
        django.setup()
        from daily import deals, medals, playouts
        from games.people.searches import Searches
        from trekant.operations.databases import migrate

        migrate()
        shuffles = (Deal.shuffled(2, Random(seed)) for seed in range(SHUFFLES))
        print(f"{fmean(playouts.is_good(each, FIRST) for each in shuffles):.0%} of shuffles pass")
        for work, days in ((deals.deal_of, DAYS), (medals.measure, MEASURED_DAYS)):
            seconds = []
            for number in range(days):
                started = process_time()
                work(FIRST + timedelta(number), Searches())
                seconds.append(process_time() - started)
            report(work.__name__, seconds)


if __name__ == "__main__":
    main()
