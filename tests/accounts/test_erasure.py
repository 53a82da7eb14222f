"""Erasing a person: by their own wish, or because they have expired."""

from io import StringIO

import pytest
from django.core.management import call_command

from daily.models import MarginCount
from games import chores
from games.models import Device, Game, Player
from games.people.searches import Searches
from games.words.notices import Notice, Refused
from tests.accounts.helpers import PASSWORD, log_in, move, people_on, prune, sign_up
from tests.families.helpers import family_of, link_to
from tests.forms import USUAL_MATCH, controls
from tests.positions import can_place, find
from tests.saved import Visitor, text_of
from tests.tables.helpers import by_link
from trekant.accounts import personal_data
from trekant.accounts.models import User

pytestmark = pytest.mark.usefixtures("clock", "db")


def test_prune_removes_only_expired_guests_and_devices(clock, visitor, stranger):
    sign_up(member := Visitor())
    for device in (visitor, stranger, member):
        device.play_daily()
    sign_up(recent := Visitor(), "Bo")
    counts = list(MarginCount.objects.values())
    clock("2026-06-11 12:00")
    stranger.start_daily()
    recent.start_daily()
    clock("2027-07-17 12:00")  # 401 days later
    prune()
    assert set(Player.objects.filter(user=None)) == {stranger.player}
    assert Player.objects.exclude(user=None).count() == 2
    assert (Device.objects.count(), Game.objects.count()) == (2, 4)
    assert list(MarginCount.objects.values()) == counts


@pytest.mark.parametrize("path", ["/", "/dagens-runde/", "/statistik/arkiv/"])
def test_everyone_on_a_device_lives_as_long_as_it_is_read_on(clock, visitor, path):
    child = visitor.add_person("Emma")
    visitor.play_as(visitor.player)
    clock("2027-06-01 12:00")
    visitor.read(path)
    clock("2028-06-01 12:00")
    prune()
    assert people_on(visitor) == [visitor.player, child]


@pytest.mark.parametrize("wrong", ["2036-01-01", "2001-01-01"])
def test_one_night_with_a_wrong_clock_erases_nobody(clock, visitor, stranger, wrong):
    for night in ("2026-06-11", wrong, "2026-06-13", "2026-06-14"):
        for hour in ("03:00", "04:00"):
            clock(f"{night} {hour}")
            if night == wrong:
                stranger.post("/mig/", {"name": "Vågen"})
            call_command("prune", stdout=StringIO())
    assert [people_on(each) for each in (visitor, stranger)] == [
        [visitor.player],
        [stranger.player],
    ]


@pytest.mark.parametrize("finish", ["chore", "prune"])
def test_an_erasure_takes_effect_at_once_and_a_killed_one_finishes_by_itself(monkeypatch, finish):
    game, mormor, emma = by_link(find(can_place))
    family, _ = family_of("Far")
    for person, name in ((mormor, "Mormor"), (emma, "Emma")):
        person.post(link_to(family), {"name": name})
    mormor.play_daily()
    challenge = f"/udfordring/{mormor.player.attempts.get().token}/"
    sign_up(mormor)
    with monkeypatch.context() as killed:
        killed.setattr(personal_data, "finish_erasure", lambda *arguments: None)
        mormor.post("/konto/slet/", {"password": PASSWORD})

    assert (people_on(mormor), User.objects.count()) == ([], 0)
    for path in ("/familien/", "/dagens-runde/", "/spil/", game.get_absolute_url(), challenge):
        assert "Mormor" not in emma.get(path).text, path
    assert not MarginCount.objects.filter(count__gt=0).exists()

    if finish == "prune":
        call_command("prune", stdout=StringIO())
    else:
        monkeypatch.setattr(chores, "REGISTERED", chores.REGISTERED[:1])
        chores.do_one_of_each(Searches(), set())
    game.refresh_from_db()
    assert not Player.objects.filter(pk=mormor.player.pk).exists()
    assert (Game.objects.get(), game.seat_list[0].stand_in, game.turn) == (game, True, 1)


@pytest.mark.parametrize("erased", ["guest", "owner"])
def test_a_join_during_an_erasure_is_refused_and_takes_no_games_along(visitor, erased):
    visitor.seated_at(find(can_place))
    sign_up(Visitor())
    asked = log_in(visitor).wsgi_request
    guest, owner = asked.people
    personal_data.begin_erasure(guest if erased == "guest" else owner, Player.objects.all())
    with pytest.raises(Refused):
        personal_data.merge(guest, owner, asked.device)
    assert not owner.seats.exists()


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("/pointblok/", {**USUAL_MATCH, "name1": "Åse", "name2": "Bo"}),
        ("/mig/flyt/", {}),
        ("/mig/", {"name": "Åse"}),
        ("/familien/", {"action": "found", "family": "Hansen", "name": "Åse"}),
        ("/dagens-runde/spil/", {}),
        ("/opgaver/1/", {"action": "solution"}),
        ("/konto/opret/", {"username": "Åse", "new_password": PASSWORD, "whose": "own"}),
    ],
)
def test_a_request_that_an_erasure_has_overtaken_is_refused(visitor, path, form):
    Player.objects.update(is_erased=True)  # as if just after the request found out who is asking
    answer = visitor.post(path, form)
    told = answer.text if answer.status_code == 200 else visitor.get("/mig/").text
    assert Notice.PERSON_GONE in told


def test_erasing_on_the_old_phone_tells_of_the_new_and_offers_to_leave_it_alone(visitor):
    early_page = visitor.get("/konto/slet/")
    move(visitor, new := Visitor())
    page = visitor.press(early_page, "Ja, slet det hele")
    assert "Du er også på 1 anden enhed" in text_of(page)
    assert "primary" not in controls(page, "Ja, slet det hele")[0]["class"]
    visitor.press(page, "Fjern mig kun fra denne enhed")
    assert (people_on(visitor), people_on(new)) == ([], [visitor.player])


def test_one_who_has_been_told_can_still_erase_everywhere(visitor):
    move(visitor, new := Visitor())
    visitor.press(visitor.get("/konto/slet/"), "Ja, slet det hele")
    assert (people_on(new), Player.objects.count()) == ([], 0)
