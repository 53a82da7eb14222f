"""Whether reviews are true, at every size of table.

Seat 0 follows Tip against Mellem. Its review is judged anew from the stored moves, and the reason
against every other placement is checked. In every second round, seat 1's choices are reviewed too.
"""

import argparse
from collections import Counter
from random import Random
from time import process_time

from games.bots import choose_move, judging, levels, mellem
from games.bots.reasons import Merit
from games.engine import Deal, Round, parse_move
from games.engine.rules import PLAYER_COUNTS
from games.words.coaching import why_better
from games.words.names import Viewer
from tests.facts import is_true

from .servers import set_up_django

COLUMNS = "rounds", "tips", "faulted", "reasons", "false", "dear", "explained"


def following_tip(players: int, seed: str) -> Round:
    """As read back from its record, so that it shares nothing with the round that was played."""
    current = Round(Deal.shuffled(players, Random(seed)))
    while not current.end:
        current.play(choose_move(mellem.choose if current.turn else levels.advise, current, seed))
    deal = Deal.parse(str(current.deal), players)
    return Round(deal, map(parse_move, current.spelled().split()))


def audit(ended: Round, seat: int, tally: Counter[str], merits: Counter[str]) -> None:
    from games.study.reviews import MISTAKE_FROM, Grade  # needs Django set up

    viewer = Viewer(seat, ("Ida",) * len(ended.scores))
    for decision in judging.decisions(ended, seat):
        judgement, before = judging.judge(decision.view), ended.after(decision.move_index)
        grade = Grade.of(decision, judgement)
        if seat == 0:
            tally["tips"] += 1
            tally["faulted"] += decision.played != grade.best or bool(decision.missed)
        elif grade.cost >= MISTAKE_FROM:
            tally["dear"] += 1
            tally["explained"] += grade.is_explained
            merits[grade.reason.merit] += 1
        for rival in list(judgement.costs)[1:]:
            reason = judgement.reason_against(rival)
            why_better(decision.view, judgement.best, rival, viewer, reason)
            tally["reasons"] += reason.merit is not Merit.NONE
            if not is_true(reason, before, judgement, rival):
                tally["false"] += 1
                print("false:", reason, rival, before.deal, before.spelled())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1500, help="shared among the sizes of table")
    parser.add_argument("--seed", default="1")
    options = parser.parse_args()
    set_up_django()
    whole, merits = Counter[str](), Counter[str]()
    print("seats", *COLUMNS, sep="\t")
    for players in PLAYER_COUNTS:
        tally = Counter(rounds=options.rounds // len(PLAYER_COUNTS))
        for number in range(tally["rounds"]):
            ended = following_tip(players, f"reviews/{options.seed}/{number}")
            for seat in range(1 + number % 2):
                audit(ended, seat, tally, merits)
        print(players, *(tally[each] for each in COLUMNS), sep="\t", flush=True)
        whole += tally
    print("all", *(whole[each] for each in COLUMNS), sep="\t")
    print(f"Mellem's dear choices with a reason: {whole['explained'] / whole['dear']:.1%}")
    print(*(f"{merit} {count}" for merit, count in merits.most_common()), sep=", ")
    print(f"CPU time: {process_time():.0f} s")


if __name__ == "__main__":
    main()
