"""A new phone."""

import pytest

from games.models import Player, Transfer
from games.people.limits import CODES
from tests.accounts.helpers import PASSWORD, recovery_code, sign_up
from tests.positions import can_place, find
from tests.saved import Visitor
from tests.tables.helpers import link_in
from trekant.accounts.authentication import is_recovery_code, set_recovery_code
from trekant.accounts.models import User

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def old(db):
    return Visitor().as_guest(name="Mormor")


def offer(phone):
    """The link and the short code."""
    page = phone.post("/mig/flyt/", follow=True)
    assert 'class="qr"' in page.text
    return link_in(page, "flyt"), page.context["code"]


def test_only_that_person_moves_and_only_when_they_say_so(old):
    game = old.seated_at(find(can_place))
    old.add_person("Emma")
    old.play_as(old.player)
    (link, _), new = offer(old), Visitor()
    assert "Er du Mormor?" in new.read(link)
    assert new.playing() is None

    assert new.post(link, follow=True).wsgi_request.people == [old.player]
    assert all('id="bord"' in phone.look(game).text for phone in (old, new))
    assert new.post(link).url == "/mig/"
    third = Visitor()
    assert ("brugt eller udløbet" in third.post(link).text, third.playing()) == (True, None)


def test_the_code_can_be_typed_as_it_is_heard(old):
    link, code = offer(old)
    assert Visitor().post("/flyt/", {"code": f" {code.lower().replace('-', ' ')} "}).url == link


@pytest.mark.parametrize("end", ["time", "a new code", "signing others out", "a new password"])
def test_what_ends_a_code(old, clock, end):
    sign_up(old)
    link, code = offer(old)
    match end:
        case "time":
            clock("2026-06-10 12:10")
        case "a new code":
            offer(old)
        case "signing others out":
            old.post("/mig/andre-enheder/")
        case "a new password":
            form = {"password": PASSWORD, "new_password": "en helt ny kode"}
            assert recovery_code(old.post("/konto/adgangskode/", form, follow=True))
    new = Visitor()
    for page in (new.post(link), new.post("/flyt/", {"code": code})):
        assert "brugt eller udløbet" in page.text
    assert new.playing() is None


def test_guessing_is_limited_but_the_link_still_works(old):
    (link, code), new = offer(old), Visitor()
    for guess in ["", "\0", "æ" * 5000, *range(CODES.most - 3)]:
        assert "skrevet forkert" in new.post("/flyt/", {"code": guess}).text
    assert new.post("/flyt/", {"code": code}).status_code == 429
    new.post(link)
    assert new.playing() == old.player


def test_opening_it_on_the_old_phone_does_not_use_it_up(old):
    link, _ = offer(old)
    assert "allerede på denne enhed" in old.post(link).text
    assert Visitor().post(link).status_code == 303


def test_games_on_the_new_phone_are_kept_and_can_be_joined(old, visitor):
    game = visitor.seated_at(find(can_place))
    question = visitor.post(offer(old)[0], follow=True)
    assert (Player.objects.count(), "Er det også dig" in question.text) == (2, True)
    visitor.post(question.wsgi_request.get_full_path())
    assert (Player.objects.get(), 'id="bord"' in old.look(game).text) == (old.player, True)


def test_one_button_signs_the_other_devices_out_and_leaves_their_other_people(old):
    emma = old.add_person("Emma")
    old.play_as(old.player)
    (new := Visitor()).post(offer(old)[0])
    assert "også på 1 anden enhed" in new.read("/konto/")
    new.post("/mig/andre-enheder/")
    assert (old.get("/hvem/").wsgi_request.people, new.playing()) == ([emma], old.player)


def test_a_guest_who_is_elsewhere_too_is_taken_off_and_not_erased(old):
    (new := Visitor()).post(offer(old)[0], follow=True)
    old.post(f"/hvem/fjern/{old.player.pk}/", {"erase": ""})
    assert (old.playing(), new.playing()) == (None, old.player)


MISREAD = str.maketrans("528601V", "SZBGOlU")


def test_a_code_is_known_when_its_signs_are_taken_for_their_lookalikes(old):
    link, _ = offer(old)
    Transfer.objects.update(code="528601VA")
    assert Visitor().post("/flyt/", {"code": "5286-01VA".translate(MISREAD)}).url == link


def test_so_is_a_recovery_code():
    user = User()
    set_recovery_code(user, "SZBG-5286-UVQD")
    assert is_recovery_code(user, "5286 szbg vuoo")
    assert not is_recovery_code(user, "5286 szbg vuoa")


@pytest.mark.parametrize("pasted", ["http://testserver{}", "Se her: spil.example{}.", " {} "])
def test_the_code_field_takes_a_pasted_link(old, pasted):
    link, _ = offer(old)
    for path in (link, link.rstrip("/")):
        assert Visitor().post("/flyt/", {"code": pasted.format(path)}).url == link


@pytest.mark.parametrize("path", ["/", "/dagens-runde/", "/familien/", "/statistik/", "/spil/{}/"])
def test_a_page_that_does_not_know_the_visitor_leads_to_the_code_and_back(old, path):
    path, new = path.format(old.seated_at(find(can_place)).pk), Visitor()
    asked = new.press(new.press(new.get(path), "Hent dine spil"), "Fortsæt", code=offer(old)[1])
    back = new.press(asked, "Det er mig")
    assert (back.wsgi_request.path, back.wsgi_request.player) == (path, old.player)
    assert "Hent dine spil" not in back.text
