"""The week's contest. 2026-06-08 is a Monday."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from daily.families import standings
from daily.families.standings import points_for
from games.people.searches import Searches
from tests.families.helpers import act, family_of, joining, link_to, remove, result

pytestmark = pytest.mark.django_db


@pytest.fixture
def three(clock):
    clock("2026-06-08 09:00")
    return family_of("Mormor", "Emma", "Far")


def contest(member):
    member.get("/familien/")  # This shows what notices are waiting.
    return member.read("/familien/").partition("Hvem vil du spille med")[0]


def week(member):
    return re.search("Denne uge (.*?) Sådan får I point", contest(member))[1]


def test_a_day_gives_one_point_and_one_for_each_who_is_beaten():
    assert points_for({1: 53, 2: 20, 3: 20, 4: -5}) == {1: 4, 2: 2, 3: 2, 4: 1}


def test_two_missed_days_cost_nothing_and_all_see_the_same_winner_on_monday(three, clock):
    _, mormor, emma, far = three
    for day in range(8, 15):
        result(emma, f"2026-06-{day:02}", 10)
        if day < 13:
            result(mormor, f"2026-06-{day:02}", 20)
    clock("2026-06-14 20:00")
    assert week(far) == "Mormor 10 point Emma 5 point"
    assert "vandt" not in contest(far)
    clock("2026-06-15 01:00")
    assert "kårer vinderen kl. 2 dansk tid" in contest(far)
    clock("2026-06-15 08:00")
    assert "Mormor vandt uge 24! PlaceringNavnPoint 1. Mormor 10 point 2. Emma 5 point" in contest(
        far
    )
    assert contest(emma) == contest(far)
    assert "Emma 5–0" in mormor.read("/familien/").replace("Emma5", "Emma 5")
    clock("2026-07-15 08:00")
    assert re.search("Hvem får kronen .* Vindere i 2026 Mormor 1 uge", contest(far))


def test_aided_late_and_practice_rounds_do_not_count_and_a_tie_is_shared(three, clock):
    _, mormor, emma, far = three
    result(mormor, "2026-06-08", 5)
    result(emma, "2026-06-08", 5)
    result(far, "2026-06-08", 90, aided=True)
    result(far, "2026-06-09", 90, late=True)
    result(far, "2026-06-10", 90, practice=True)
    clock("2026-06-15 08:00")
    assert "Mormor og Emma vandt uge 24!" in contest(far)
    clock("2026-06-16 08:00")
    assert "Mormor og Emma vandt sidste uge og fik 1 point hver" in contest(far)


def test_one_who_joins_midweek_counts_from_then_and_a_leaver_not_at_all(three, clock):
    family, mormor, emma, _ = three
    clock("2026-06-10 12:00")
    ase = joining(family, "Åse")
    for day in ("2026-06-09", "2026-06-10"):
        for member, margin in ((mormor, 1), (emma, 2), (ase, 3)):
            result(member, day, margin)
    assert week(ase) == week(mormor) == "Emma 4 point Åse 3 point Mormor 2 point"
    act(emma, family, "leave")
    assert week(ase) == "Mormor 2 point Åse 2 point"


def test_the_number_of_queries_does_not_grow_with_the_family(three, clock):
    family, mormor, *_ = three

    def queries():
        with CaptureQueriesContext(connection) as made:
            mormor.read("/familien/")
        return len(made)

    result(mormor, "2026-06-08", 1)
    before = queries()
    for number in range(5):
        result(joining(family, f"Gæst {number}"), "2026-06-08", number)
    assert queries() == before


def leave(family, founder, member):
    act(member, family, "leave")


def be_removed(family, founder, member):
    remove(founder, family, member)


def erase(family, founder, member):
    member.post("/konto/slet/")


@pytest.fixture
def won_by_emma(three, clock):
    _, mormor, emma, far = three
    for member, margin in ((emma, 3), (mormor, 2), (far, 1)):
        result(member, "2026-06-08", margin)
    clock("2026-06-15 08:00")
    return three


@pytest.mark.parametrize("is_stored", [False, True])
@pytest.mark.parametrize("go", [leave, erase, be_removed])
def test_nobody_inherits_a_crown_and_the_winners_name_goes(won_by_emma, go, is_stored):
    family, mormor, emma, _ = won_by_emma
    shown = contest(mormor)
    assert "1. Emma 3 point 2. Mormor 2 point 3. Far 1 point" in shown
    if is_stored:
        standings.store_finished_weeks(*standings.families_with_unstored_weeks(), Searches())
        assert (contest(mormor), list(standings.families_with_unstored_weeks())) == (shown, [])
    go(family, mormor, emma)
    page = contest(mormor)
    assert "En tidligere spiller vandt uge 24!" in page
    assert "1. En tidligere spiller 3 point 2. Mormor 2 point 3. Far 1 point" in page
    assert ("Emma" in page, "Vindere" in page) == (False, False)


@pytest.mark.parametrize("go", [leave, erase])
def test_a_crown_stays_when_all_the_others_go(won_by_emma, go):
    family, mormor, emma, far = won_by_emma
    for member in (far, mormor):
        go(family, None, member)
    page = emma.read("/familien/")
    assert ("Emma vandt uge 24!" in page, "Emma 1 uge" in page) == (True, True)


def test_coming_back_restores_the_crowns_but_a_namesake_gets_none(won_by_emma):
    family, mormor, emma, _ = won_by_emma
    leave(family, mormor, emma)
    namesake = joining(family, "Emma")
    assert "Vindere" not in contest(mormor)
    leave(family, mormor, namesake)
    emma.post(link_to(family))
    assert "Vindere i 2026 Emma 1 uge" in contest(mormor)


def test_earlier_years_can_be_seen(won_by_emma, clock):
    _, mormor, *_ = won_by_emma
    result(mormor, "2027-03-01", 1)
    clock("2027-03-08 08:00")
    assert "Vindere i 2027 Mormor 1 uge Vindere i 2026 Emma 1 uge" in contest(mormor)


def test_a_moment_with_a_wrong_clock_crowns_nobody_too_early(three, clock):
    family, mormor, _, far = three
    result(far, "2026-06-08", 1)
    clock("2036-01-01 12:00")
    standings.store_finished_weeks(family.pk, Searches())
    clock("2026-06-10 12:00")
    assert "vandt" not in contest(far)
    for day in ("2026-06-09", "2026-06-10"):
        result(mormor, day, 1)
    clock("2026-06-15 08:00")
    assert "Mormor vandt uge 24!" in contest(far)
    assert "1. Mormor 2 point 2. Far 1 point" in contest(far)
