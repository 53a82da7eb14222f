import unicodedata

import pytest
from axes.models import AccessAttempt

from tests.accounts import PASSWORD, log_in, recovery_code, sign_up, signed_in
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


def test_the_recovery_code_is_shown_once_and_works_once(client):
    code = recovery_code(sign_up(old_device := Visitor()))
    assert code not in old_device.get("/konto/").text
    assert code not in User.objects.get().recovery_hash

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


def test_failed_logins_and_recoveries_lock_the_name_at_that_address_for_a_while(client, clock):
    code = recovery_code(sign_up(Visitor()))
    sign_up(Visitor(), "Bo")
    for spelling in ("Åse Ærø", "ÅSE ÆRØ", " åse ærø"):
        log_in(client, spelling, "hemmeligt gæt")
    for _ in range(2):
        recover(client, "hemmeligt gæt")

    for response in (log_in(client), recover(client, code)):
        assert (response.status_code, "For mange forsøg" in response.text) == (429, True)
    stored = str(list(AccessAttempt.objects.values()))
    assert "hemmeligt" not in stored
    assert NEW_PASSWORD not in stored
    assert not signed_in(client)
    assert "Du er logget ind" in log_in(Visitor(), "Bo").text
    assert "Du er logget ind" in log_in(Visitor(), REMOTE_ADDR="127.0.0.2").text

    clock("2026-06-10 12:16")
    assert "Du er logget ind" in log_in(client).text


def test_play_renews_an_account_holders_session(db, clock):
    sign_up(device := Visitor())
    clock("2027-06-10 12:00")
    device.start_daily()
    clock("2028-06-10 12:00")
    assert signed_in(device)
