"""A family's two weeks of play, and those of someone who plays alone, for `screens`."""

from collections.abc import Callable
from datetime import date, timedelta
from random import Random
from typing import Any

from daily import deals
from daily.families import standings
from games.models import Game, Player, Seat
from games.people.middleware import DEVICE_COOKIE
from games.people.searches import Searches
from games.tables import store
from tests.families.helpers import family_of, link_to
from tests.forms import USUAL_MATCH
from tests.pad.helpers import row_of, start_pad, tap
from tests.positions import can_go_out, can_place, find, finished, mellem_move, passing_up_a_hexagon
from tests.saved import Visitor, store_seats
from tests.tables.helpers import invite, play_round

FIRST_DAY, DAYS = date(2026, 6, 7), 15  # The morning after is a Monday.
FAMILY = {"Mormor": "owl", "Emma": "rabbit", "Far": "bear", "Morfar": "frog", "Frederikke": "cat"}


def play(visitor: Visitor, game: Game, slips: float, chance: Random) -> None:
    """Play to the end, taking the most points except for this share of the moves."""
    while game.status == Game.Status.PLAYING:
        current = game.current_round()
        if current.end:
            visitor.act(game, "next")
        elif chance.random() < slips:
            visitor.act(game, chance.choice(current.legal_moves()))
        else:
            visitor.act(game, mellem_move(current))


def start_match(visitor: Visitor, length: int) -> Game:
    visitor.post("/spil/ny/", {**USUAL_MATCH, "length": length, "opponents": 1, "level": "let"})
    return Game.objects.of(visitor.player).latest("pk")


def table_for(people: list[Visitor], current: Any, computers: tuple[str, ...] = ()) -> Game:
    seats = [Seat(player=each.player, name=each.player.name) for each in people]
    seats += [Seat(level="mellem", name=name) for name in computers]
    return store_seats(seats, current, mode=Game.Mode.LINK)


def live(move_to: Callable[[date], None]) -> dict[str, Any]:
    """Fill the database, and return the people's cookies and the addresses of their games."""
    chance = Random(0)
    move_to(FIRST_DAY)
    family, *members = family_of(*FAMILY)
    for each, portrait in zip(members, FAMILY.values(), strict=True):
        each.player = Player.objects.get(pk=each.player.pk)
        store.update(each.player, portrait=portrait)
    mormor, emma, far, morfar, frederikke = members
    loner, newcomer, winner, loser = (Visitor().as_guest() for _ in range(4))
    habits = {mormor: 0.0, emma: 0.3, far: 0.5, morfar: 0.6, frederikke: 0.8, loner: 0.2}
    for number in range(DAYS):
        move_to(day := FIRST_DAY + timedelta(days=number))
        for each, slips in habits.items():
            if each in (mormor, loner) or chance.random() > slips / 2:
                play(each, each.start_daily(), slips, chance)
        if number % 5 == 0:
            for each in (mormor, loner):
                play(each, start_match(each, 400), 0.1, chance)
        deals.work_out(day, Searches())

    move_to(FIRST_DAY + timedelta(days=DAYS))
    standings.store_finished_weeks(family.pk, Searches())
    for each in (far, frederikke, emma):
        play(each, each.start_daily(), habits[each], chance)
    today = f"/dagens-runde/{FIRST_DAY + timedelta(days=DAYS)}/"
    far.post(f"{today}hos/{emma.player.pk}/", {"phrase": "nice"})
    ended = table_for([mormor, emma], find(can_go_out, carried=[500, 0]))
    play_round(ended, [mormor, emma])
    won = winner.seated_at(find(can_go_out, carried=[420, 310]), level="let")
    play(winner, won, 0, chance)
    lost = loser.having_played(passing_up_a_hexagon(carried=[0, 500]))
    for each, game in ((winner, won), (loser, lost)):
        each.post(game.rounds.get().get_absolute_url())
    pad = start_pad(far, list(FAMILY)[:4])
    for event in finished(3, players=4).events[:12]:
        tap(far, pad, row_of(event))
    lobby, invitation = invite(far, name="Far")
    games = {
        "match": mormor.seated_at(find(can_place, start=2)),
        "first": start_match(newcomer, 200),
        "four": table_for([mormor, morfar, frederikke], find(can_place, players=4), ("Ida",)),
        "ended": ended,
        "won": won,
        "lost": lost,
        "lobby": lobby,
        "pad": pad,
    }
    people = {
        "mormor": mormor,
        "emma": emma,
        "far": far,
        "loner": loner,
        "newcomer": newcomer,
        "winner": winner,
        "loser": loser,
    }
    challenge = emma.player.attempts.order_by("day").last().token
    return {
        "cookies": {name: each.cookies[DEVICE_COOKIE].value for name, each in people.items()},
        "addresses": {name: each.get_absolute_url() for name, each in games.items()}
        | {"relative": f"{today}hos/{far.player.pk}/", "nudge": f"{today}hos/{morfar.player.pk}/"}
        | {"invitation": invitation, "join": link_to(family), "dare": f"/udfordring/{challenge}/"},
    }
