import pytest

from daily.models import Attempt, MarginCount
from games.models import Player
from tests.accounts.helpers import log_in_and_join, move, sign_up
from tests.daily.helpers import deal_day
from tests.positions import can_place, find, mellem_move
from tests.saved import Visitor, own_seat, streaks

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture(params=["the account", "the guest"])
def devices(request, visitor, stranger):
    """The one that begins first, the other, and the signing in."""
    sign_up(visitor)
    order = (visitor, stranger) if request.param == "the account" else (stranger, visitor)
    return *order, lambda: log_in_and_join(stranger).text


def first_go():
    return Attempt.objects.get(practice=False).seat.game


def counted():
    return sum(MarginCount.objects.values_list("count", flat=True))


def test_a_finished_round_wins_over_an_untouched_one(devices, clock):
    early, late, sign_in = devices
    early.start_daily()
    clock("2026-06-10 13:00")
    finished = late.play_daily()
    assert "lagt til side" not in sign_in()
    assert (first_go(), counted(), streaks(Player.objects.get())) == (finished, 1, (1, 1))
    for device in (early, late):
        assert "Gennemgang" in device.read("/dagens-runde/")
    assert own_seat(early.start_daily()).attempt.practice


@pytest.mark.parametrize("merged_at", ["2026-06-10 15:00", "2026-06-20 12:00"])
def test_of_two_results_the_later_is_set_aside_and_stays_in_sight(devices, clock, merged_at):
    early, late, sign_in = devices
    begun_first = early.start_daily()
    clock("2026-06-10 13:00")
    ended_first = late.play_daily()
    clock("2026-06-10 14:00")
    early.finish_round(begun_first)
    clock(merged_at)
    assert "to forsøg på runden fra den 10. juni" in sign_in()
    assert (first_go(), counted()) == (ended_first, 1)
    page = early.get("/dagens-runde/2026-06-10/").text
    assert "Lagt til side" in page
    assert f"/spil/{begun_first.pk}/gennemgang/1/" in page


def test_help_in_the_other_attempt_marks_the_one_that_stays(devices, clock):
    early, late, sign_in = devices
    helped = early.start_daily()
    early.act(helped, mellem_move(helped.current_round()))
    early.act(helped, "undo")
    finished = late.play_daily()
    sign_in()
    assert (first_go(), own_seat(finished).aided, counted()) == (finished, True, 0)


def test_it_is_said_which_match_the_front_page_now_shows(devices, stranger):
    early, late, sign_in = devices
    early.seated_at(find(can_place))
    newest = late.seated_at(find(can_place))
    said = "den kamp, du spillede her" if late is stranger else "din anden kamp"
    assert f"Fortsæt kampen fører til {said}" in sign_in()
    assert all("Fortsæt kampen fører" not in each.read("/konto/") for each in (early, late))
    assert newest.get_absolute_url() in early.get("/").text


@pytest.mark.parametrize(("tip_at", "stays_clean"), [("11:00", False), ("13:00", True)])
def test_help_elsewhere_counts_only_if_it_came_before_the_result(clock, db, tip_at, stays_clean):
    deal_day()
    old, new = Visitor().as_guest(), Visitor().as_guest()
    for moment, browser in sorted({"12:00": old, tip_at: new}.items()):
        clock(f"2026-06-10 {moment}")
        old.play_daily() if browser is old else new.act(new.start_daily(), "tip")
    clock("2026-06-17 12:00")
    new.press(move(old, new), "Ja, saml mine spil")
    assert Attempt.objects.get(practice=False).is_counted == stays_clean
    assert ("fik bronze" in new.read("/dagens-runde/2026-06-10/")) == stays_clean
