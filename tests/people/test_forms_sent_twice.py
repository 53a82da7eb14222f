"""Each form ends as it does when sent once, whichever reply the browser keeps."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from axes.models import AccessAttempt
from django.db import connections

from games.models import Game, Player, Receipt
from games.people.middleware import DEVICE_COOKIE
from games.words.notices import Notice
from tests.accounts.helpers import PASSWORD, log_in, recovery_code, sign_up, write_the_code_down
from tests.forms import USUAL_MATCH
from tests.positions import can_place, find
from tests.saved import Visitor, text_of
from tests.tables.helpers import by_link, finished_match, invite, link_in
from trekant.accounts.authentication import is_recovery_code
from trekant.accounts.models import User

NAME, NEW_PASSWORD = "Åse Ærø", "en helt ny kode"


@pytest.fixture(params=["before the reply", "after the reply", "at once"])
def replies(request, transactional_db, clock):
    """Send a page's form twice, and give each browser that may be left, with its reply."""

    def send_both(device, page, form, action=None):
        device.get(page)
        hidden = device.hidden_fields()
        first, second = (device.twin() for _ in range(2))

        def send(browser):
            return browser, browser.post(action or page, {**hidden, **form})

        def send_aside(browser):
            try:
                return send(browser)
            finally:
                connections.close_all()

        if request.param == "at once":
            with ThreadPoolExecutor(2) as threads:
                return list(threads.map(send_aside, [first, second]))
        return [send(first), send(second if request.param == "before the reply" else first)]

    return send_both


@pytest.fixture
def twice(replies):
    """Send an accepted form twice, and give each browser with the page that it ends on."""

    def send_both(*form):
        sent = replies(*form)
        assert [reply.status_code in (302, 303) for _, reply in sent] == [True, True]
        assert sent[0][1]["Location"] == sent[1][1]["Location"]
        return [(browser, browser.get(reply["Location"])) for browser, reply in dict(sent).items()]

    return send_both


def guest_with_a_match():
    guest = Visitor().as_guest()
    return guest, guest.seated_at(find(can_place))


def assert_signed_in_with(game, ends):
    for browser, page in ends:
        assert f"Du er logget ind som {NAME}" in text_of(page)
        assert 'id="bord"' in browser.look(game).text


def assert_one_working_code(ends):
    [code] = {recovery_code(page) for _, page in ends}
    assert is_recovery_code(User.objects.get(), code)


def test_signing_up(twice):
    guest, game = guest_with_a_match()
    form = {"username": NAME, "new_password": PASSWORD, "whose": "own"}
    ends = twice(guest, "/konto/opret/", form)
    assert_signed_in_with(game, ends)
    assert_one_working_code(ends)


def test_logging_in(twice):
    sign_up(guest_with_a_match()[0])
    guest, game = guest_with_a_match()
    signed_in = twice(guest, "/konto/log-ind/", {"username": NAME, "password": PASSWORD})
    assert all("Er det også dig" in page.text for _, page in signed_in)
    guest, question = signed_in[-1]
    ends = twice(guest, question.wsgi_request.get_full_path(), {})
    assert_signed_in_with(game, ends)
    assert all("Fortsæt kampen fører til" in page.text for _, page in ends)


@pytest.mark.parametrize(
    ("page", "guess"),
    [
        ("/konto/log-ind/", {"password": "gæt"}),
        ("/konto/gendan/", {"recovery_code": "gæt", "new_password": NEW_PASSWORD}),
        ("/konto/adgangskode/", {"password": "gæt", "new_password": NEW_PASSWORD}),
        ("/konto/slet/", {"password": "gæt"}),
    ],
)
def test_a_wrong_guess_uses_up_one_try(replies, page, guess):
    sign_up(member := Visitor())
    device = Visitor() if page == "/konto/log-ind/" else member
    for said in ["forkert", "forkert", "to forsøg tilbage", "ét forsøg tilbage", "mange forsøg"]:
        sent = replies(device, page, {"username": NAME, **guess})
        assert [said in reply.text for _, reply in sent] == [True, True]


def test_a_guess_that_a_lockout_turned_away_counts_when_it_is_tried(db, client):
    sign_up(Visitor())
    for _ in range(5):
        log_in(Visitor(), password="gæt")
    form = {"username": NAME, "password": "nyt gæt", **client.hidden_fields()}
    assert client.post("/konto/log-ind/", form).status_code == 429
    client.post("/konto/log-ind/", form, REMOTE_ADDR="127.0.0.2")
    assert AccessAttempt.objects.get(ip_address="127.0.0.2").failures_since_start == 1


def test_recovering(twice):
    member, game = guest_with_a_match()
    code = recovery_code(sign_up(member))
    guest = Visitor()
    form = {"username": NAME, "recovery_code": code, "new_password": NEW_PASSWORD}
    ends = twice(guest, "/konto/gendan/", form)
    assert_signed_in_with(game, ends)
    assert_one_working_code(ends)


def test_changing_the_password(twice):
    member, game = guest_with_a_match()
    sign_up(member)
    write_the_code_down(member)
    ends = twice(
        member, "/konto/adgangskode/", {"password": PASSWORD, "new_password": NEW_PASSWORD}
    )
    assert_signed_in_with(game, ends)
    assert_one_working_code(ends)


def test_logging_out(twice):
    sign_up(member := Visitor())
    assert all(
        "Opret konto" in page.text for _, page in twice(member, "/konto/", {}, "/konto/log-ud/")
    )


@pytest.mark.parametrize("form", [{}, {"username": NAME, "password": PASSWORD}])
def test_erasing(twice, form):
    device, _ = guest_with_a_match()
    if form:
        sign_up(device)
    assert all(
        "Alle dine data er slettet" in page.text for _, page in twice(device, "/konto/slet/", form)
    )
    assert not any(model.objects.exists() for model in (User, Player, Game))


@pytest.mark.parametrize(
    ("path", "form", "action"),
    [
        ("/", {**USUAL_MATCH, "opponents": 1, "level": "let"}, "/spil/ny/"),
        ("/dagens-runde/", {}, "/dagens-runde/spil/"),
        ("/sammen/", {**USUAL_MATCH, "name": "Mor"}, None),
    ],
)
def test_a_newcomer_starting(twice, path, form, action):
    ends = twice(Visitor(), path, form, action)
    assert all(Game.objects.get().get_absolute_url() in page.text for _, page in ends)


def test_adding_a_person(twice):
    ends = twice(guest_with_a_match()[0], "/hvem/", {"name": "Emma"})
    assert {browser.playing() for browser, _ in ends} == {Player.objects.get(name="Emma")}


def test_moving_to_a_new_phone(twice):
    old, game = guest_with_a_match()
    twice(old, "/mig/", {}, "/mig/flyt/")
    for browser, _ in twice(Visitor(), link_in(old.get("/mig/flyt/"), "flyt"), {}):
        assert 'id="bord"' in browser.look(game).text


def test_taking_a_seat(twice):
    game, link = invite(Visitor())
    assert all('id="bord"' in page.text for _, page in twice(Visitor(), link, {"name": "Emma"}))
    assert len(Game.objects.get(pk=game.pk).people) == 2


def test_leaving_a_table(twice):
    game, mormor, _ = by_link(find(can_place))
    [(_, page), *_] = twice(mormor, game.get_absolute_url(), {"action": "leave"})
    assert "Du har forladt bordet" in page.text


def test_a_rematch(twice):
    game, mormor, _ = finished_match()
    twice(mormor, game.get_absolute_url(), {"action": "rematch"})
    assert Game.objects.count() == 2


def test_an_old_form_does_not_open_an_account_whose_password_has_changed(db):
    owner = Visitor()
    form, before = (
        {"username": NAME, "new_password": PASSWORD, **owner.hidden_fields()},
        owner.twin(),
    )
    owner.post("/konto/opret/", form)
    owner.post("/konto/adgangskode/", {"password": PASSWORD, "new_password": NEW_PASSWORD})
    assert "optaget" in before.post("/konto/opret/", form).text
    assert "forkert" in log_in(Visitor()).text


def test_another_site_cannot_replay_a_form_into_a_browser(db, client):
    form = {"username": NAME, "new_password": PASSWORD, **client.hidden_fields()}
    client.post("/konto/opret/", form)
    (victim := Visitor()).get("/")
    assert victim.post("/konto/opret/", form).status_code == 403


def first_tap():
    browser = Visitor()
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)', browser.get("/").text)[1]
    form = {**USUAL_MATCH, "opponents": 1, "level": "let", "csrfmiddlewaretoken": token}
    before = browser.twin()
    browser.post("/spil/ny/", form)
    return browser, before, form


def test_a_saved_copy_of_the_page_that_made_a_guest_opens_nothing(db):
    browser, _, form = first_tap()
    finder = Visitor()
    finder.cookies["trekant_csrf"] = form["csrfmiddlewaretoken"]
    finder.get("/")
    assert finder.post("/spil/ny/", form).status_code == 303
    assert finder.cookies[DEVICE_COOKIE].value != browser.cookies[DEVICE_COOKIE].value
    assert Player.objects.count() == 2


def test_an_answer_is_kept_encrypted_and_only_for_ten_minutes(db, clock):
    browser, before, form = first_tap()
    token = browser.cookies[DEVICE_COOKIE].value
    assert token not in str(Receipt.objects.values().get())
    clock("2026-06-10 12:10")
    assert Notice.MATCH_IN_PROGRESS in before.post("/spil/ny/", form, follow=True).text


def test_a_form_counts_anew_after_another(visitor, stranger):
    game, link = invite(visitor, seat3="person")
    page = stranger.hidden_fields()  # as Back keeps it
    stranger.post(link, {"name": "Emma", **page})
    stranger.act(game, "leave", **page)
    stranger.post(link, {"name": "Emma", **page})
    assert len(Game.objects.get(pk=game.pk).people) == 2


@pytest.mark.parametrize("path", ["/", "/dagens-runde/", "/konto/log-ind/"])
def test_a_reader_gets_no_cookie_that_outlasts_the_browser(db, path):
    cookies = [each for each in Visitor().get(path).cookies.values() if each.value]
    assert {each.key for each in cookies} == {"trekant_csrf", "trekant_forms"}
    assert not any(each["max-age"] or each["expires"] for each in cookies)


def test_a_players_open_page_outlasts_the_browsers_restart(db):
    browser, _, _ = first_tap()
    cookies = browser.get("/").cookies
    lasting = {name for name, cookie in cookies.items() if cookie["max-age"]}
    assert lasting == {DEVICE_COOKIE, "trekant_csrf"}
