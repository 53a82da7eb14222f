"""The match against computers that the front page shows."""

from django.db import transaction

from games.models import DamagedGame, Game, Player
from games.models.variant import USUAL, Variant
from games.people.searches import Searches
from games.words.notices import Notice, Refused

from . import store
from .setup import against_computers, fresh_deal, new_game


def current_match(player: Player) -> Game | None:
    """The one that was last played in, of those in progress. A merge can leave two."""
    playing = Game.objects.of(player).solo().filter(status=Game.Status.PLAYING)
    return playing.order_by("-moved_at", "-pk").first()


def start_match(
    player: Player,
    opponents: int,
    level: str,
    searches: Searches,
    giving_up: int | None = None,
    variant: Variant = USUAL,
    after: int | None = None,
) -> Game:
    """A match in progress is given up only when named, so an old page cannot end one.

    From the result of the match `after`, only one that was begun since then is in the way.
    """
    seats = against_computers(player, [level] * opponents)
    game = new_game(seats, fresh_deal(len(seats), variant.rules), searches, **variant.columns())
    with transaction.atomic():
        store.hold(player, opponents=opponents, level=level, **variant.columns())
        store.save_new(game)
        playing = Game.objects.of(player).solo().filter(status=Game.Status.PLAYING)
        given_up = giving_up and store.give_up(playing.filter(pk=giving_up), given_up_for=game)
        if ended := Game.objects.of(player).filter(pk=after or 0).exclude(ended_at=None).first():
            playing = playing.filter(started_at__gte=ended.ended_at)
        if not given_up and playing.exclude(pk=game.pk).exists():
            raise Refused(Notice.MATCH_IN_PROGRESS)
    return game


def resumable_from(game: Game) -> Game | None:
    """The match that was given up for this one, if it can be played on."""
    earlier = Game.objects.filter(given_up_for=game).first() if game.is_solo else None
    try:
        return earlier if earlier and earlier.current_round() else None
    except DamagedGame:
        return None


@transaction.atomic
def resume_earlier(game: Game) -> Game:
    """Take the giving up back. The new match goes, so the player must not have moved in it."""
    earlier = resumable_from(game)
    if earlier is None or game.round_number > 1:
        raise Refused(Notice.NOT_HERE)
    if any(game.seating[event.seat].player_id for event in game.current_round().events):
        raise Refused(Notice.NOT_HERE)
    store.save(game)
    game.delete()
    resumed = earlier.current_round()
    turn = None if resumed.end else resumed.turn
    store.save(earlier, status=Game.Status.PLAYING, ended_at=None, turn=turn)
    return earlier
