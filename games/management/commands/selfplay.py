import json
import os
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter
from typing import Any, TextIO

from django.core.management import BaseCommand, CommandError, CommandParser

from games.bots import LEVELS
from games.bots.pace import may_drag_on, pace
from games.bots.selfplay import MOST_ROUNDS, Entrant, tournament, wilson_interval
from games.engine import STANDARD, Match, Rules
from games.engine.records import to_record
from games.engine.rules import PLAYER_COUNTS, PLAYER_SPAN
from games.engine.scoring import TARGET
from games.management.arguments import RULES_HELP, SINGLE_ROUND, rules_from, target_from

PROGRESS_STEPS = 20


class Command(BaseCommand):
    help = "Let levels play each other, with the same deals from every seat."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--levels",
            required=True,
            help=f"{PLAYER_SPAN} of {', '.join(LEVELS)}, joined by commas",
        )
        parser.add_argument("--matches", type=int, default=100, metavar="N")
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument("--records", metavar="FILE", help="also write each match to this file")
        parser.add_argument("--rules", default="standard", help=RULES_HELP)
        parser.add_argument(
            "--target", default=TARGET, help=f"points, or {SINGLE_ROUND} for a single round"
        )

    def handle(
        self, *args: Any, levels: str, matches: int, seed: int, records: str | None, **options: Any
    ) -> None:
        entrants = _entrants(levels)
        if matches < 1:
            raise CommandError("--matches must be at least 1.")
        rules, target = rules_from(options["rules"]), target_from(options["target"])
        self._check_pace(rules, target, len(entrants))
        played = tournament(entrants, matches, seed, rules, target)
        try:
            with Path(records or os.devnull).open("w", encoding="utf-8") as file:
                self._play(played, entrants, matches, file if records else None)
        except OSError as error:
            raise CommandError(f"Cannot write {records}: {error.strerror}.") from None

    def _check_pace(self, rules: Rules, target: int | None, players: int) -> None:
        if rules == STANDARD or not may_drag_on(rules, target, players):
            return
        gain = pace(rules, players).gain
        finding = f"Under these rules a seat scores about {gain:.0f} points a round"
        if gain <= 0:
            raise CommandError(
                f"{finding}, so a match may never reach {target}. "
                f"Lower the costs, or play single rounds with --target {SINGLE_ROUND}."
            )
        self.stderr.write(f"{finding}, so matches may be long.", style_func=str)

    def _play(
        self,
        played: Iterator[tuple[Match, list[Entrant]]],
        entrants: list[Entrant],
        matches: int,
        file: TextIO | None,
    ) -> None:
        started = perf_counter()
        rounds = unfinished = 0
        for done, (match, seated) in enumerate(played, 1):
            rounds += len(match.rounds)
            unfinished += not match.is_over
            if file:
                print(json.dumps(to_record(match, seats=[e.name for e in seated])), file=file)
            if done % max(matches // PROGRESS_STEPS, 1) == 0:
                wins = ", ".join(f"{entrant.name} {entrant.wins}" for entrant in entrants)
                self.stderr.write(f"{done}/{matches} matches: {wins}", style_func=str)

        speed = rounds / (perf_counter() - started)
        self.stdout.write(f"{matches} matches, {rounds} rounds, {speed:.1f} rounds a second")
        if unfinished:
            self.stdout.write(f"Stopped without a winner after {MOST_ROUNDS} rounds: {unfinished}")
        for entrant in entrants:
            low, high = wilson_interval(entrant.wins, matches)
            self.stdout.write(
                f"{entrant.name}: {entrant.wins} wins, {entrant.wins / matches:.1%} "
                f"(95% interval {low:.1%} to {high:.1%}), "
                f"{1000 * entrant.seconds / max(entrant.decisions, 1):.3f} ms a decision"
            )


def _entrants(levels: str) -> list[Entrant]:
    names = [name.strip().lower() for name in levels.split(",")]
    if len(names) not in PLAYER_COUNTS:
        raise CommandError(f"--levels takes {PLAYER_SPAN} levels, like svaer,mellem.")
    for name in names:
        if name not in LEVELS:
            raise CommandError(f"{name!r} is not a level. Choose from {', '.join(LEVELS)}.")
    return [Entrant(name, LEVELS[name].choose) for name in names]
