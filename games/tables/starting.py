"""New games, and the match against computers that the front page shows."""

import secrets
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games.engine import STANDARD, Deal, Round, Rules
from games.models import DamagedGame, Game, Player, Seat
from games.models.variant import USUAL, Variant
from games.words.notices import Notice
from games.words.viewer import COMPUTERS

from . import computers
from .refusals import Refused
from .saving import hold, save


def fresh_deal(players: int, rules: Rules = STANDARD) -> Deal:
    return Deal.shuffled(players, secrets.SystemRandom(), rules)


def against_computers(player: Player, levels: Sequence[str]) -> list[Seat]:
    named = zip(levels, COMPUTERS, strict=False)
    return [Seat(player=player), *(Seat(level=level, name=name) for level, name in named)]


def seated(seats: list[Seat], **fields: Any) -> Game:
    """An unsaved game with nothing dealt."""
    game = Game(bot_seed=secrets.token_hex(16), **fields)
    game.seating = seats
    for index, seat in enumerate(seats):
        seat.game, seat.index = game, index
    return game


def opened(game: Game, deal: Deal, number: int = 1, carried: Sequence[int] = ()) -> Round:
    """A round played up to a person's first turn."""
    current = Round(deal, carried=carried, target=game.target, rules=game.rules)
    computers.play_up_to_a_person(game, current, number)
    return current


def new_game(seats: list[Seat], deal: Deal, **fields: Any) -> Game:
    """An unsaved game, dealt and opened."""
    game = seated(seats, deal=str(deal), **fields)
    current = opened(game, deal)
    game.moves, game.turn = current.spelled(), current.turn
    return game


@transaction.atomic
def save_new(game: Game) -> None:
    game.save()
    Seat.objects.bulk_create(game.seating)


def solo_matches(player: Player) -> QuerySet[Game]:
    return Game.objects.filter(seats__player=player, mode=Game.Mode.SOLO)


def current_match(player: Player) -> Game | None:
    """What the front page shows: the match in progress, or else the latest one's result."""
    return (
        solo_matches(player)
        .exclude(status=Game.Status.ABANDONED)
        .order_by(F("ended_at").desc(nulls_first=True), "-pk")
        .first()
    )


def start_match(
    player: Player,
    opponents: int,
    level: str,
    giving_up: int | None = None,
    variant: Variant = USUAL,
) -> Game:
    """A match in progress is given up only when named, so a resent request cannot end one."""
    seats = against_computers(player, [level] * opponents)
    game = new_game(seats, fresh_deal(len(seats), variant.rules), **variant.columns())
    with transaction.atomic():
        # So that two starts take turns.
        hold(player, opponents=opponents, level=level, **variant.columns())
        playing = solo_matches(player).filter(status=Game.Status.PLAYING)
        given_up = giving_up is not None and give_up(playing.filter(pk=giving_up))
        if not given_up and playing.exists():
            if (begun := current_match(player)) and _is_as_new(begun, game):
                return begun  # by this form's double
            raise Refused(Notice.MATCH_IN_PROGRESS)
        save_new(game)
        if giving_up and given_up:
            Game.objects.filter(pk=giving_up).update(rematch=game)
    return game


def _is_as_new(begun: Game, wanted: Game) -> bool:
    def setup(game: Game) -> tuple[object, ...]:
        return game.version, game.target, game.house_rules, [seat.level for seat in game.seating]

    return setup(begun) == setup(wanted)


def given_up_for(game: Game) -> Game | None:
    """The match that this one took the place of, if it can be played on."""
    if game.mode != Game.Mode.SOLO:
        return None
    earlier = Game.objects.filter(rematch=game, status=Game.Status.ABANDONED).first()
    try:
        return earlier if earlier and earlier.current_round() else None
    except DamagedGame:
        return None


@transaction.atomic
def resume_earlier(game: Game) -> Game:
    """Take the giving up back. The new match goes, so the player must not have moved in it."""
    earlier, current = given_up_for(game), game.current_round()
    moved = any(game.seating[event.seat].player_id for event in current.events)
    if earlier is None or moved or game.round_number > 1:
        raise Refused(Notice.NOT_HERE)
    save(game)
    game.delete()
    resumed = earlier.current_round()
    turn = None if resumed.end else resumed.turn
    save(earlier, status=Game.Status.PLAYING, ended_at=None, turn=turn)
    return earlier


def give_up(games: QuerySet[Game]) -> int:
    # The status is asked again of the row itself, in case its last move lands meanwhile.
    return Game.objects.filter(pk__in=games.values("pk"), status=Game.Status.PLAYING).update(
        status=Game.Status.ABANDONED, ended_at=timezone.now(), turn=None, version=F("version") + 1
    )
