"""Omkamp. The first to ask seats everyone again, and each of the others comes along by asking."""

from django.db import transaction
from django.db.models import QuerySet

from games.models import Game, Seat
from games.people.searches import Searches
from games.words.names import stand_in_name
from games.words.notices import Notice, Refused

from . import alerts, store
from .computers import STAND_IN
from .setup import fresh_deal, new_game, require_room
from .sitting import Sitting


def rematch(sitting: Sitting, searches: Searches) -> Game:
    game, player = sitting.game, sitting.player
    if not game.is_together or game.status != Game.Status.FINISHED:
        raise Refused(Notice.NOT_HERE)
    if game.rematch_id and not _was_declined(game):
        begun = Game.objects.of(player).filter(pk=game.rematch_id).first()
        if begun is None:
            raise Refused(Notice.REMATCH_WITHOUT_YOU)
        unanswered_seats(sitting).update(lingers=False)
        return begun

    if sitting.is_split:
        raise Refused(Notice.NOT_ALL_HERE)
    require_room(player)
    seats = [_again(seat, sitting) for seat in game.seating]
    kept = {field: getattr(game, field) for field in ("mode", "allows_tips", "open_hands")}
    deal = fresh_deal(len(seats), game.rules)
    following = new_game(seats, deal, searches, **kept, **game.variant.columns())
    with transaction.atomic():
        store.save_new(following)
        store.save(game, rematch=following)
    if game.is_by_link:
        alerts.tell_the_others(following, following.current_round(), but=[player.pk])
    return following


def _was_declined(game: Game) -> bool:
    return Game.objects.filter(earlier=game, status=Game.Status.WITHDRAWN).exists()


def _again(seat: Seat, sitting: Sitting) -> Seat:
    if not seat.player_id and not seat.level:  # a former player's
        return Seat(level=STAND_IN, name=stand_in_name(seat.index), stand_in=True)
    return Seat(
        player_id=seat.player_id,
        level=seat.level,
        name=seat.name,
        stand_in=seat.stand_in,
        earlier_wins=seat.wins,
        lingers=bool(seat.player_id) and seat not in sitting.held,
    )


def unanswered_seats(sitting: Sitting) -> QuerySet[Seat]:
    """The player's seats in a rematch that they have yet to say yes or no to."""
    # In a later round, one who lingers has come along, and is merely at a round's result.
    rematch_seats = sitting.player.seats.filter(game__earlier=sitting.game)
    return rematch_seats.filter(
        lingers=True, game__round_number=1, game__status=Game.Status.PLAYING
    )
