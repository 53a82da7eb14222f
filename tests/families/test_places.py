"""Finding one's place in a family again, from another browser."""

import pytest

from games.models import Claim, Player
from games.people import families
from games.words.notices import Notice
from tests.accounts.helpers import move, people_on
from tests.families.helpers import act, family_of, link_to, remove, result
from tests.forms import USUAL_MATCH, controls, parsed
from tests.positions import can_place, find
from tests.push.mock import wait_until_sent
from tests.saved import Visitor, text_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def hansen(clock):
    """Mormor has won last week, and leads this one."""
    clock("2026-06-08 09:00")
    family, far, mormor, emma = family_of("Far", "Mormor", "Emma")
    for day in ("2026-06-08", "2026-06-15"):
        result(mormor, day, 20)
        result(far, day, 10)
    clock("2026-06-16 09:00")
    return family, far, mormor, emma


def question(browser, family, name):
    return browser.press(browser.get(link_to(family)), "Vær med", name=name)


def asking(family, name, browser=None):
    browser = browser or Visitor()
    browser.press(question(browser, family, name), "Ja, men jeg har mistet den gamle")
    return browser


def give(giver):
    return giver.press(giver.get("/familien/"), "Giv pladsen")


def test_one_who_still_has_the_other_browser_is_led_by_the_code_to_the_family(hansen):
    family, _, mormor, _ = hansen
    page = question(tablet := Visitor(), family, " mormor")
    assert ("Er du Mormor?" in text_of(page), Player.objects.count()) == (True, 3)
    code = mormor.post("/mig/flyt/", follow=True).context["code"]
    page = tablet.press(tablet.press(page, "Ja, og jeg har stadig den gamle"), "Fortsæt", code=code)
    assert "Du vandt sidste uge" in text_of(tablet.press(page, "Det er mig"))


def test_the_newcomer_gets_the_name_the_face_and_the_record_and_nothing_else(hansen):
    family, far, mormor, emma = hansen
    emma.get("/familien/")  # which welcomes her, once
    game, before = mormor.seated_at(find(can_place)), emma.read("/familien/")
    result(mormor, "2026-06-01", 777)
    tablet = asking(family, "Mormor")
    assert "skriv til Far" in tablet.read(link_to(family))
    assert "Du har bedt om din plads i Hansen" in tablet.read("/")
    assert "Emma" not in tablet.read(link_to(family)) + tablet.read("/familien/")
    assert [bool(controls(each.get("/"), "Giv pladsen")) for each in (far, emma)] == [True, False]

    give(far)
    new = tablet.playing()
    assert (new.name, new.portrait) == ("Mormor", mormor.player.portrait)
    assert emma.read("/familien/") == before
    assert "Far 2–0" in tablet.read("/familien/")
    assert tablet.get("/konto/data/").json()["games"] == []
    assert "777" not in tablet.read("/dagens-runde/2026-06-01/")
    assert 'id="bord"' not in tablet.look(game).text
    assert 'id="bord"' in mormor.look(game).text


def test_only_the_one_who_can_give_the_place_gets_a_message(push_service, hansen):
    family, far, *others = hansen
    to_far, *to_others = map(push_service.subscribe, (far, *others))
    asking(family, "Mormor")
    message = to_far.next_push().message
    assert message["title"] == "Nogen beder om at være Mormor i familien"
    assert controls(far.get(message["url"]), "Giv pladsen")
    wait_until_sent()
    assert [each.inbox.qsize() for each in to_others] == [0, 0]


def test_the_old_person_is_told_and_can_take_the_place_back(hansen):
    family, far, mormor, _ = hansen
    tablet = asking(family, "Mormor")
    give(far)
    assert "Emma" not in mormor.read("/familien/")
    assert "Din plads i Hansen er givet til en anden" in mormor.read("/")
    back = mormor.press(mormor.get("/"), "Tag pladsen tilbage")
    assert "Du vandt sidste uge" in text_of(back)
    told = tablet.get("/familien/")
    assert ("taget tilbage" in told.text, controls(told, "Tag pladsen tilbage")) == (True, [])
    assert "Hansen" not in tablet.press(told, "Det er i orden").text


def test_a_place_that_has_been_removed_cannot_be_taken_back(hansen):
    family, far, mormor, _ = hansen
    tablet, offer = given_to_a_new_tablet(hansen), mormor.get("/")
    remove(far, family, tablet)
    assert Notice.NO_PLACE_TO_TAKE in mormor.press(offer, "Tag pladsen tilbage").text


def test_the_old_and_the_new_self_can_become_one(hansen):
    family, far, mormor, _ = hansen
    tablet = asking(family, "Mormor")
    give(far)
    tablet.press(move(mormor, tablet), "Ja, saml mine spil")
    page = mormor.read("/familien/")
    assert ("Du vandt sidste uge" in page, "givet til" in page) == (True, False)


def test_another_member_gives_the_founders_place_and_the_role_goes_with_it(hansen):
    family, far, _, emma = hansen
    phone = asking(family, "Far")
    assert not controls(far.get("/"), "Giv pladsen")
    give(emma)
    assert "Navn og medlemmer" in phone.read("/familien/")


def test_only_the_request_that_was_shown_is_granted_and_only_by_the_founder(hansen):
    family, far, _, emma = hansen
    first, shown = asking(family, "Mormor"), far.get("/familien/")
    second = asking(family, "Mormor")
    act(emma, family, "give", claim=Claim.objects.get(is_declined=False).pk)
    assert Notice.NO_CLAIM in far.press(shown, "Giv pladsen").text
    assert "Du fik ikke den plads" in first.read(link_to(family))
    assert not any("Emma" in each.read("/familien/") for each in (first, second))


def test_a_no_is_told_and_a_new_link_ends_the_requests(hansen):
    family, far, *_ = hansen
    tablet = asking(family, "Mormor")
    far.press(far.get("/"), "Nej")
    assert "Du fik ikke den plads" in tablet.read(link_to(family))
    asking(family, "Emma")
    act(far, family, "renew")
    assert not Claim.objects.exists()


def test_asking_on_anothers_tablet_makes_a_new_person_also_in_a_full_family(hansen, monkeypatch):
    monkeypatch.setattr(families, "MOST_MEMBERS", 3)
    family, far, *_ = hansen
    tablet = Visitor().as_guest(name="Naboen")
    tablet.post(link_to(family), {"place": "Mormor"})
    give(far)
    assert [each.name for each in people_on(tablet)] == ["Naboen", "Mormor"]


def test_a_founder_who_has_been_away_for_a_month_passes_the_role_on(hansen, clock):
    _, _, mormor, emma = hansen
    clock("2026-07-08 09:00")
    assert "Navn og medlemmer" not in mormor.read("/familien/")
    clock("2026-07-09 09:00")
    heads = ["Navn og medlemmer" in each.read("/familien/") for each in (mormor, emma)]
    assert heads == [True, False]


def test_a_second_person_on_a_tablet_comes_back_to_the_link(hansen):
    family, _, tablet, _ = hansen
    people = tablet.press(tablet.get(link_to(family)), "Er det ikke dig?")
    invitation = tablet.press(people, "Ny spiller", name="Morfar")
    assert "Velkommen" in tablet.press(invitation, "Vær med").text
    assert family.members.count() == 4


def test_removing_someone_shows_their_face_and_asks_first(hansen):
    family, far, _, emma = hansen
    page = far.press(far.get("/familien/"), "Fjern fra familien", member=emma.player.pk)
    assert ("Vil du fjerne Emma?" in text_of(page), family.members.count()) == (True, 3)
    assert parsed(page).select(".hero .likeness")
    far.press(page, "Fjern fra familien")
    assert family.members.count() == 2


def given_to_a_new_tablet(hansen):
    family, far, *_ = hansen
    tablet = asking(family, "Mormor")
    give(far)
    tablet.player = tablet.playing()
    return tablet


def test_one_who_has_let_a_place_go_does_not_inherit_it_when_it_falls_vacant(hansen):
    family, far, old_phone, _ = hansen
    tablet = given_to_a_new_tablet(hansen)
    old_phone.press(old_phone.get("/"), "Det er i orden")
    old_phone.post("/mig/", {"name": "Emil"})
    act(tablet, family, "leave")
    for each in (old_phone, tablet):
        each.post(link_to(family))
    assert "Mormor vandt sidste uge" in far.read("/familien/")


def test_the_old_person_is_told_also_when_the_newcomer_has_gone_and_can_come_back(hansen):
    family, far, mormor, _ = hansen
    given_to_a_new_tablet(hansen).post("/konto/slet/")
    page = mormor.get(link_to(family))
    assert ("givet til en anden" in page.text, controls(page, "Tag pladsen tilbage")) == (True, [])
    mormor.press(page, "Vær med")
    assert "Mormor vandt sidste uge" in far.read("/familien/")


def test_once_the_first_holder_is_back_no_later_one_can_take_the_place(hansen):
    _, _, mormor, _ = hansen
    second, _ = given_to_a_new_tablet(hansen), given_to_a_new_tablet(hansen)
    offer = second.get("/")
    mormor.press(mormor.get("/"), "Tag pladsen tilbage")
    assert Notice.NO_PLACE_TO_TAKE in second.press(offer, "Tag pladsen tilbage").text


def test_taking_a_place_back_gives_the_family_no_two_of_one_name(hansen):
    _, _, mormor, _ = hansen
    given_to_a_new_tablet(hansen)
    mormor.post("/mig/", {"name": "Emma"})
    assert Notice.NAMESAKE_IN_FAMILY in mormor.press(mormor.get("/"), "Tag pladsen tilbage").text


def test_nor_does_giving_one_do_so_in_another_family(hansen):
    family, far, *_ = hansen
    other, _ = family_of("Mormor")
    asking(family, "Mormor").post(link_to(other), {"name": "Grete"})
    assert Notice.CLAIMED_NAME_IN_USE in give(far).text


def test_the_old_phones_tables_do_not_come_with_the_place(hansen):
    _, _, mormor, emma = hansen
    mormor.post("/sammen/", {**USUAL_MATCH, "with": emma.player.pk})
    given_to_a_new_tablet(hansen)
    assert "vil spille med dig" not in emma.read("/")
