"""Setting a family table: by link or on one device, and again for a rematch."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from games.models import Game, Player, Seat
from games.models.game import FAMILY_MODES
from games.models.variant import USUAL, Variant
from games.words.notices import Notice

from . import alerts, computers
from .refusals import Refused
from .saving import hold, save
from .sitting import Sitting
from .starting import fresh_deal, new_game, save_new, seated

MOST_TABLES = 20  # open or in play, for one player
TOKEN_LENGTH = 20
UNDER_WAY = (Game.Status.OPEN, Game.Status.PLAYING)


class Place(NamedTuple):
    """A seat as the host plans it. With neither a name nor a level, it is left for a guest."""

    name: str = ""
    level: str = ""


class Plan(NamedTuple):
    places: Sequence[Place]  # the host's is the first
    allows_tips: bool
    open_hands: bool = False
    form_key: str = ""  # the same when a form is sent twice
    variant: Variant = USUAL


def new_token() -> str:
    return secrets.token_hex(TOKEN_LENGTH // 2)


def family_tables(player: Player) -> QuerySet[Game]:
    return Game.objects.filter(pk__in=player.seats.values("game"), mode__in=FAMILY_MODES)


def require_room(player: Player) -> None:
    if family_tables(player).filter(status__in=UNDER_WAY).count() >= MOST_TABLES:
        raise Refused(Notice.TOO_MANY_TABLES)


def set_table(player: Player, plan: Plan) -> Game:
    """By link if the plan leaves a seat for a guest. Otherwise it is dealt at once."""
    seats = [
        Seat(player=player if name else None, name=name, level=level) for name, level in plan.places
    ]
    token = new_token()
    if plan.form_key:
        token = salted_hmac("table", f"{player.pk}/{plan!r}").hexdigest()[:TOKEN_LENGTH]
    options = {"allows_tips": plan.allows_tips, "open_hands": plan.open_hands, "token": token}
    options |= plan.variant.columns()
    if any(seat.is_vacant for seat in seats):
        game = seated(seats, mode=Game.Mode.LINK, status=Game.Status.OPEN, **options)
    else:
        computers.name_computers(seats)
        deal = fresh_deal(len(seats), plan.variant.rules)
        game = new_game(seats, deal, mode=Game.Mode.DEVICE, **options)
    with transaction.atomic():
        hold(player, name=seats[0].name, **plan.variant.columns())  # so that two forms take turns
        if already := Game.objects.filter(token=token).first():
            return already
        require_room(player)
        save_new(game)
    return game


def rematch(sitting: Sitting) -> Game:
    """The first to ask seats everyone again. Each of the others comes along by asking too."""
    game, player = sitting
    if not game.is_family or game.status != Game.Status.FINISHED:
        raise Refused(Notice.NOT_HERE)
    if game.rematch_id:
        begun = Game.objects.filter(pk=game.rematch_id, seats__player=player).first()
        if begun is None:
            raise Refused(Notice.REMATCH_WITHOUT_YOU)
        unanswered_seats(sitting).update(lingers=False)
        return begun

    require_room(player)
    seats = [
        Seat(
            player_id=seat.player_id,
            level=seat.level,
            name=seat.name,
            stand_in=seat.stand_in,
            earlier_wins=seat.wins,
            lingers=seat.player_id not in (None, player.pk),
        )
        for seat in game.seating
    ]
    kept = {field: getattr(game, field) for field in ("mode", "allows_tips", "open_hands")}
    following = new_game(
        seats, fresh_deal(len(seats), game.rules), **kept, **game.variant.columns()
    )
    with transaction.atomic():
        save_new(following)
        save(game, rematch=following)
    alerts.tell_the_others(following, following.current_round(), but=player.pk)
    return following


def unanswered_seats(sitting: Sitting) -> QuerySet[Seat]:
    """The player's seats in a rematch that they have yet to say yes or no to."""
    # In a later round, one who lingers has come along, and is merely at a round's result.
    rematch_seats = sitting.player.seats.filter(game__earlier=sitting.game)
    return rematch_seats.filter(lingers=True, game__round_number=1)


def result_to_see_first(sitting: Sitting) -> Game | None:
    """The match before a rematch that another began, until this player has left its result."""
    if not sitting.seat.lingers or sitting.game.round_number > 1:
        return None
    return Game.objects.filter(rematch=sitting.game, seats__player=sitting.player).first()
