import re
import unicodedata

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.hashers import make_password

from games.models import Residence
from tests.accounts.helpers import (
    PASSWORD,
    log_in,
    recovery_code,
    sign_up,
    signed_in,
    write_the_code_down,
)
from tests.forms import parsed
from tests.saved import Visitor
from trekant.accounts.models import User

pytestmark = pytest.mark.django_db

NEW_PASSWORD = "en helt ny kode"


def recover(client, code, password=NEW_PASSWORD):
    form = {"username": "åse ærø", "recovery_code": code, "new_password": password}
    return client.post("/konto/gendan/", form, follow=True)


@pytest.mark.parametrize(
    "spelling", ["åse ærø", "  ÅSE  ÆRØ ", unicodedata.normalize("NFD", "Åse Ærø"), "\u212bse Ærø"]
)
def test_case_spaces_and_unicode_form_do_not_matter(client, spelling):
    sign_up(Visitor())
    assert "optaget" in sign_up(client, spelling).text
    assert "<b>Åse Ærø</b>" in log_in(client, spelling).text


@pytest.mark.parametrize(
    ("name", "password", "complaint"),
    [
        ("<script>", PASSWORD, "Brug bogstaver"),
        ("x" * 31, PASSWORD, "højst"),
        ("  ", PASSWORD, "påkrævet"),
        ("Bedstemor", "bedstemor1", "ligner dit brugernavn"),
        ("Åse", "kort", "for kort"),
        ("Åse", "password1", "almindelig"),
    ],
)
def test_a_bad_sign_up_is_explained_in_danish(client, name, password, complaint):
    page = sign_up(client, name, password).text
    assert complaint in page
    assert "<script>" not in page
    assert not User.objects.exists()


def test_a_name_stays_text(client):
    assert "O&#x27;Brien" in sign_up(client, "O'Brien").text


def test_the_recovery_code_shows_until_it_is_written_down_and_works_once(client):
    code = recovery_code(sign_up(old_device := Visitor()))
    old_device.head("/konto/")
    old_device.post("/konto/", {"written_down": "an older code's"})
    assert recovery_code(old_device.get("/konto/")) == code
    assert code not in User.objects.get().recovery_hash + str(Residence.objects.values().get())
    assert code not in write_the_code_down(old_device).text

    assert "for kort" in recover(client, code, "kort").text
    assert recovery_code(recover(client, code.lower().replace("-", " "))) != code
    assert (signed_in(client), signed_in(old_device)) == (True, False)
    assert "forkert" in recover(Visitor(), code).text
    assert "Du er logget ind" in log_in(Visitor(), password=NEW_PASSWORD).text


def test_changing_the_password_needs_the_old_one_and_keeps_this_device(client):
    sign_up(client)
    log_in(other := Visitor())
    for old, others_stay in [("gæt", True), (PASSWORD, False)]:
        client.post("/konto/adgangskode/", {"password": old, "new_password": NEW_PASSWORD})
        assert (signed_in(client), signed_in(other)) == (True, others_stay)


def test_failed_logins_lock_the_name_at_that_address_for_a_while(client, clock):
    sign_up(Visitor())
    sign_up(Visitor(), "Bo")
    pages = [log_in(client, name, "hemmeligt gæt").text for name in ["Åse Ærø", " ÅSE ÆRØ"] * 2]
    assert [re.findall(r"(\w+) forsøg tilbage", page) for page in pages] == [[], [], ["to"], ["ét"]]

    for response in (log_in(client, password="hemmeligt gæt"), log_in(client)):
        assert (response.status_code, "/konto/gendan/" in response.text) == (429, True)
    assert "hemmeligt" not in str(list(AccessAttempt.objects.values()))
    assert not signed_in(client)
    assert "Du er logget ind" in log_in(Visitor(), "Bo").text
    assert "Du er logget ind" in log_in(Visitor(), REMOTE_ADDR="127.0.0.2").text

    clock("2026-06-10 12:16")
    assert "Du er logget ind" in log_in(client).text


def test_wrong_passwords_leave_the_recovery_code_its_own_tries(client):
    code = recovery_code(sign_up(Visitor()))
    for _ in range(6):
        log_in(client, password="gæt")
    code = recovery_code(recover(client, code))
    assert "Du er logget ind" in log_in(Visitor(), password=NEW_PASSWORD).text

    for _ in range(5):
        recover(client, "hemmeligt gæt")
    assert recover(client, code).status_code == 429
    stored = str(list(AccessAttempt.objects.values()))
    assert "hemmeligt" not in stored
    assert NEW_PASSWORD not in stored


@pytest.mark.parametrize(
    ("guesser", "is_locked"),
    [("2001:db8::{}", True), ("2001:db8:{}::1", False), ("::ffff:192.0.2.{}", False)],
)
def test_the_lockout_counts_an_ipv6_network_as_one(client, guesser, is_locked):
    sign_up(Visitor())
    for number in range(1, 6):
        log_in(client, password="gæt", REMOTE_ADDR=guesser.format(number))
    assert (log_in(client, REMOTE_ADDR=guesser.format(9)).status_code == 429) == is_locked


NAMES = ["O'Brien-Å", "O\u2019Brien\u2013A\u030a ", "o\u00b4brien-å"]
PASSWORDS = ["mor's blå hat", "mor's blå hat ", "mor\u2019s blå hat", " mor's bla\u030a\u00a0hat"]


@pytest.mark.parametrize("chosen", range(3))
def test_the_same_words_open_the_account_from_any_keyboard(chosen):
    sign_up(Visitor(), NAMES[chosen], PASSWORDS[chosen + 1])
    for name, password in zip([*NAMES, NAMES[0]], PASSWORDS, strict=True):
        assert "Du er logget ind" in log_in(Visitor(), name, password).text
    assert "forkert" in log_in(Visitor(), NAMES[0], "mors blå hat").text


@pytest.mark.parametrize("stored", [*PASSWORDS, " " * 9])
def test_a_password_that_was_hashed_as_typed_goes_on_working(stored):
    sign_up(Visitor())
    User.objects.update(password=make_password(stored))
    assert "Du er logget ind" in log_in(Visitor(), password=stored).text
    if stored in PASSWORDS[:3]:
        assert "Du er logget ind" in log_in(Visitor(), password=PASSWORDS[0]).text


@pytest.mark.parametrize("form", ["opret", "log-ind", "gendan", "adgangskode", "slet"])
def test_fields_are_marked_for_keyboards_and_password_managers(client, form):
    if form in ("adgangskode", "slet"):
        sign_up(client)
    fields = re.findall(
        r'<input type="(?:text|password)"[^>]*>', client.get(f"/konto/{form}/").text
    )
    assert sum('autocomplete="username"' in field for field in fields) == 1
    for field in (each for each in fields if " hidden" not in each):
        assert all(f" {mark}=" in field for mark in ("autocomplete", "autocorrect", "spellcheck"))
        assert ('autocapitalize="none"' in field) == ("recovery_code" not in field)


def test_play_renews_an_account_holders_session(db, clock):
    sign_up(device := Visitor())
    clock("2027-06-10 12:00")
    device.start_daily()
    clock("2028-06-10 12:00")
    assert signed_in(device)


@pytest.mark.parametrize("form", ["log-ind", "adgangskode", "slet"])
def test_a_form_that_asks_for_the_password_leads_on_if_it_is_forgotten(client, form):
    code = recovery_code(sign_up(Visitor() if form == "log-ind" else client))
    assert 'href="/konto/gendan/"' in client.get(f"/konto/{form}/").text
    assert recovery_code(recover(client, code)) != code


def test_a_signed_out_member_is_not_told_that_nothing_is_stored(client):
    sign_up(client)
    assert "Log ind, så kan du hente" in client.post("/konto/log-ud/", follow=True).text


def test_a_refused_form_focuses_its_faulty_field_unless_that_is_a_password(visitor):
    def focused(**typed):
        refused = parsed(visitor.post("/konto/opret/", typed))
        assert refused.select("[aria-invalid] + [role=alert]")
        return [field["name"] for field in refused.select("[autofocus]")]

    assert focused(username="?", new_password="en lang og god kode") == ["username"]
    assert focused(username="Mormor", new_password="123") == []
