"""Doing what a player asks about the table itself, on the game as it is by then."""

from games.models import Game
from games.words.notices import Notice

from . import hosting, joining, leaving, remarks, starting
from .actions import Errand, Offer, Replace, Say, Social
from .refusals import Refused
from .saving import on_the_latest
from .sitting import Sitting


def run(sitting: Sitting, action: Social, game_id: int | None = None) -> Game | None:
    """Returns the game to go to, if it is another. Pass `game_id` to act on another."""

    def attempt(game: Game) -> Game | None:
        latest = sitting._replace(game=game)
        if not latest.held:
            raise Refused(Notice.LEFT)
        match action:
            case Errand.REMATCH:
                return hosting.rematch(latest)
            case Errand.RESUME:
                return starting.resume_earlier(game)
            case Errand.DECLINE:
                if hosting.unanswered_seats(latest).exists():
                    run(latest, Errand.LEAVE, game.rematch_id)
                elif latest.player.seats.filter(game__earlier=game).exists():
                    raise Refused(Notice.NOT_HERE)  # an old page must not end a match under way
            case Errand.START:
                joining.start_now(latest)
            case Errand.LEAVE:
                leaving.leave(latest)
            case Say(phrase):
                remarks.say(latest.seat, phrase)
            case Replace(seat):
                leaving.replace(latest, seat)
            case Offer(seat, on):
                joining.offer_seat(latest, seat, on)
        return None

    return on_the_latest(game_id or sitting.game.pk, attempt)
