"""Every change to a stored game.

Each works the new state out first, the computers' replies included, and then saves it by
compare-and-set on the game's version. So no lock is held while a bot thinks, and of two
simultaneous actions exactly one lands.
"""

import secrets
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from .bots import LEVELS, choose_move, ekspert
from .engine import DRAW, Deal, IllegalMove, Move, Placement, Round
from .engine.scoring import ends_match
from .models import PERSON, FinishedRound, Game, Player
from .notices import Notice, Refused

# Sent with `game`, inside the transaction that saves its last move.
game_finished = Signal()


def fresh_deal(players: int) -> Deal:
    return Deal.shuffled(players, secrets.SystemRandom())


def new_game(player: Player, seats: list[str], deal: Deal, **fields: Any) -> Game:
    """An unsaved game, played up to the person's first turn."""
    game = Game(
        player=player, seats=seats, bot_seed=secrets.token_hex(16), deal=str(deal), **fields
    )
    current = Round(deal, target=game.target)
    _let_computers_play(game, current, game.round_number)
    game.moves = current.spelled()
    return game


def matches_in_progress(player: Player) -> QuerySet[Game]:
    return player.games.filter(day=None, status=Game.Status.PLAYING)


def current_match(player: Player) -> Game | None:
    """What the front page shows: the match in progress, or else the latest one's result."""
    return (
        player.games.filter(day=None)
        .exclude(status=Game.Status.ABANDONED)
        .order_by(F("ended_at").desc(nulls_first=True), "-pk")
        .first()
    )


def start_match(player: Player, opponents: int, level: str, giving_up: int | None = None) -> Game:
    """A match in progress is given up only when named, so a resent request cannot end one."""
    game = new_game(player, [PERSON, *[level] * opponents], fresh_deal(opponents + 1))
    with transaction.atomic():
        # This write also locks the player, so that two starts take turns.
        Player.objects.filter(pk=player.pk).update(opponents=opponents, level=level)
        playing = matches_in_progress(player)
        given_up = giving_up is not None and give_up(playing.filter(pk=giving_up))
        if not given_up and playing.exists():
            raise Refused(Notice.MATCH_IN_PROGRESS)
        game.save()
    return game


def give_up(games: QuerySet[Game]) -> int:
    return games.update(
        status=Game.Status.ABANDONED, ended_at=timezone.now(), version=F("version") + 1
    )


def make_move(game: Game, current: Round, move: Move) -> Round:
    _require_open(current)
    try:
        current.play(move)
    except IllegalMove:
        raise Refused(_objection(current, move)) from None
    _let_computers_play(game, current, game.round_number)
    _save_round(game, current)
    return current


def undo(game: Game, current: Round) -> Round:
    _require_open(current)
    own = [index for index, event in enumerate(current.events) if event.seat == game.seat]
    if not own:
        raise Refused(Notice.NOTHING_TO_UNDO)
    earlier = current.after(own[-1])
    _save_round(game, earlier, aided=True)
    return earlier


def give_tip(game: Game, current: Round) -> Round:
    _require_open(current)
    if not game.tip:
        tip = choose_move(ekspert.advise, current, _seed(game, game.round_number))
        _save(game, tip=str(tip), aided=True)
    return current


def next_round(game: Game, current: Round) -> Round:
    if not current.end:
        raise Refused(Notice.ROUND_NOT_OVER)
    number, carried = game.round_number + 1, current.totals
    following = Round(fresh_deal(len(game.seats)), carried=carried, target=game.target)
    _let_computers_play(game, following, number)
    _save_round(game, following, round_number=number, carried=carried, deal=str(following.deal))
    return following


def _require_open(current: Round) -> None:
    if current.end:
        raise Refused(Notice.ROUND_OVER)


def _objection(current: Round, move: Move) -> Notice:
    if isinstance(move, Placement):
        return Notice.ILLEGAL_PLACEMENT
    forced = current.forced_action()
    if forced is None:
        return Notice.MUST_PLACE
    return Notice.MUST_DRAW if forced is DRAW else Notice.MUST_PASS


def _seed(game: Game, round_number: int) -> str:
    return f"{game.bot_seed}/{round_number}"


def _let_computers_play(game: Game, current: Round, round_number: int) -> None:
    while not current.end and (level := game.seats[current.turn]) != PERSON:
        current.play(choose_move(LEVELS[level].choose, current, _seed(game, round_number)))


def _save_round(game: Game, current: Round, **changes: Any) -> None:
    changes.update(moves=current.spelled(), tip="")
    if not current.end:
        _save(game, **changes)
        return

    totals = current.totals
    if finished := ends_match(totals, game.target):
        score = totals.pop(game.seat)
        changes.update(
            status=Game.Status.FINISHED,
            ended_at=timezone.now(),
            score=score,
            margin=score - max(totals),
        )
    with transaction.atomic():
        _save(game, **changes)
        _keep_round(game, current)
        if finished:
            game_finished.send(Game, game=game)


def _keep_round(game: Game, current: Round) -> None:
    own = [event for event in current.events if event.seat == game.seat]
    FinishedRound.objects.create(
        game=game,
        number=game.round_number,
        carried=game.carried,
        deal=game.deal,
        moves=game.moves,
        score=current.scores[game.seat],
        best_move=max([0, *(event.points for event in own)]),
        hexagons=sum(event.bonus.hexagons for event in own),
        bridges=sum(event.bonus.bridge for event in own),
    )


def _save(game: Game, **changes: Any) -> None:
    changes["version"] = game.version + 1
    if not Game.objects.filter(pk=game.pk, version=game.version).update(**changes):
        raise Refused(Notice.STALE)
    for field, value in changes.items():
        setattr(game, field, value)
