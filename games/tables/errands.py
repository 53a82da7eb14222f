"""Doing what a player asks about the table itself, on the game as it is by then."""

from games.models import Game
from games.people.searches import Searches
from games.words.notices import Notice, Refused

from . import invitations, notes, rematches, seats, solo
from .actions import Errand, Replace, Say, Social
from .sitting import Sitting
from .store import on_the_latest


def run(
    sitting: Sitting, action: Social, searches: Searches, game_id: int | None = None
) -> Game | None:
    """Returns the game to go to, if it is another. Pass `game_id` to act on another."""

    def attempt(game: Game) -> Game | None:
        latest = sitting._replace(game=game)
        if not latest.own:
            raise Refused(Notice.LEFT)
        match action:
            case Errand.REMATCH:
                return rematches.rematch(latest, searches)
            case Errand.RESUME:
                return solo.resume_earlier(game)
            case Errand.DECLINE:
                if rematches.unanswered_seats(latest).exists():
                    run(latest, Errand.LEAVE, searches, game.rematch_id)
                elif Game.objects.of(latest.player).under_way().filter(earlier=game).exists():
                    raise Refused(Notice.NOT_HERE)  # an old page must not end a match under way
            case Errand.START:
                invitations.start_now(latest, searches)
            case Errand.LEAVE:
                seats.leave(latest, searches)
            case Say(phrase):
                notes.say(latest.seat, phrase)
            case Replace(seat):
                seats.replace(latest, seat, searches)
        return None

    return on_the_latest(game_id or sitting.game.pk, attempt)
