"""Belonging to a family."""

import pytest

from games.models import Family, Membership, Player
from games.people import families
from games.words.notices import Notice
from tests.accounts.helpers import log_in_and_join, sign_up
from tests.families.helpers import act, family_of, joining, link_to, remove, result
from tests.saved import Visitor, sent_on, text_of
from tests.tables.helpers import finished_match, link_in

pytestmark = [pytest.mark.usefixtures("clock"), pytest.mark.django_db]


def names_in(family):
    return [
        each.name for each in families.people_of(families.by_token(link_to(family).split("/")[2]))
    ]


def test_the_link_shows_only_the_name_and_who_invites_and_opening_it_joins_nobody():
    family, _, _ = family_of("Mormor", "Emma")
    page = Visitor().read(link_to(family))
    assert "Mormor inviterer dig med i »Hansen«" in page
    assert "kan familien, også nye medlemmer, se dit navn" in page
    assert ("Emma" in page, Player.objects.count()) == (False, 2)


def test_the_page_has_the_link_as_text_and_as_a_code_and_no_chooser_for_one_family():
    family, mormor = family_of("Mormor")
    page = mormor.get("/familien/").text
    assert f">http://testserver{link_to(family)}<" in page
    assert ('class="qr"' in page, "Dine familier" in page) == (True, False)
    mormor.post("/familien/", {"action": "found", "family": "Jensen"})
    assert "Dine familier" in mormor.get("/familien/").text


@pytest.mark.parametrize(
    ("form", "complaint"),
    [
        ({"family": " "}, "Skriv et navn"),
        ({"family": "x" * 41}, "40 tegn"),
        ({"name": ""}, "Skriv"),
    ],
)
def test_a_bad_name_is_explained_and_nothing_typed_is_lost(form, complaint):
    sent = {"action": "found", "family": "Hansen", "name": "Åse", **form}
    page = Visitor().post("/familien/", sent).text
    assert complaint in page
    assert all(f'value="{sent[field]}"' in page for field in ("family", "name"))
    assert not Player.objects.exists()


def test_a_name_that_is_taken_is_asked_for_again():
    family, _ = family_of("Mormor")
    other = Visitor().as_guest(name="mormor")
    assert "Er du Mormor?" in text_of(other.post(link_to(family), follow=True))
    other.post(link_to(family), {"name": "Farmor"})
    assert names_in(family) == ["Mormor", "Farmor"]


def test_only_the_founder_renames_renews_and_removes():
    family, mormor, emma, far = family_of("Mormor", "Emma", "Far")
    old = link_to(family)
    for action in ("rename", "renew", "remove"):
        form = {"action": action, "family": "Ny", "member": far.player.pk}
        refused = emma.post("/familien/", form)
        assert sent_on(refused)[1] == Notice.FOUNDER_ONLY
    mormor.post("/familien/", {"action": "rename", "family": "Klanen"})
    remove(mormor, family, far)
    assert (names_in(family), family.name) == (["Mormor", "Emma"], "Klanen")
    assert far.post(old).status_code == 404


def test_the_role_passes_on_and_the_last_one_out_takes_the_family_along():
    family, mormor, emma = family_of("Mormor", "Emma")
    mormor.post("/konto/slet/")
    assert "Navn og medlemmer" in emma.read("/familien/")
    act(emma, family, "leave")
    assert not Family.objects.exists()


def test_the_thirty_first_is_told(monkeypatch):
    monkeypatch.setattr(families, "MOST_MEMBERS", 2)
    family, *_ = family_of("Mormor", "Emma")
    assert Notice.FAMILY_FULL.value in Visitor().post(link_to(family), {"name": "Far"}).text
    assert Player.objects.count() == 2


def test_an_outsider_and_a_leaver_see_nothing_and_change_nothing(stranger):
    family, mormor, _, leaver = family_of("Mormor", "Hemmelig", "Far")
    result(mormor, "2026-06-10", 777)
    act(leaver, family, "leave")
    address = f"/familien/?familie={family.pk}"
    for person in (stranger, leaver, Visitor()):
        for path in (address, "/", "/dagens-runde/", "/pointblok/", "/konto/data/", "/sammen/"):
            page = person.get(path, follow=True).text
            assert not any(secret in page for secret in ("Hemmelig", "Hansen", "+777")), path
        assert sent_on(act(person, family, "renew"))[1] == Notice.NOT_IN_FAMILY


def test_results_show_from_the_first_day_of_the_membership(clock):
    family, mormor = family_of("Mormor")
    clock("2026-06-11 12:00")
    emma = joining(family, "Emma")
    result(mormor, "2026-06-10", 31)
    result(emma, "2026-06-10", 47)
    past = mormor.get("/dagens-runde/2026-06-10/").text
    assert "Emma" not in past
    assert "Mormor +31" in emma.read("/dagens-runde/2026-06-10/")


def test_a_membership_is_exported_and_follows_a_merge(visitor):
    family, _, emma = family_of("Mormor", "Emma")
    sign_up(visitor)
    log_in_and_join(emma)
    assert visitor.get("/konto/data/").json()["families"] == [
        {"name": "Hansen", "since": "2026-06-10", "is_founder": False, "members": names_in(family)}
    ]
    assert Membership.objects.count() == 2


def test_newcomers_get_a_face_that_nobody_in_the_family_has():
    family_of(*"ABCDEFGH")
    assert Player.objects.values("portrait").distinct().count() == 8


def test_the_end_of_a_match_offers_the_familys_link_and_puts_nothing_on_the_others_page():
    game, mormor, emma = finished_match()
    start = mormor.press(mormor.look(game), "Opret en familie")
    mormor.press(start, "Opret familie", family="Hansen", name="Mormor")
    link = link_in(mormor.look(game), "familien")
    assert "Hansen" not in emma.read("/")
    emma.press(emma.get(link), "Vær med", name="Emma")
    assert "/familien/" not in mormor.look(game).text
