import pytest
from django.test import Client

from tests.tables.helpers import invite

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock"), pytest.mark.quick]


@pytest.mark.parametrize(
    ("button", "home"),
    [
        ("/spil/ny/", "/"),
        ("/spil/beskeder/til/", "/"),
        ("/konto/log-ud/", "/konto/"),
        ("/dagens-runde/spil/", "/dagens-runde/"),
        ("/dagens-runde/2026-06-01/spil/", "/dagens-runde/2026-06-01/"),
    ],
)
def test_a_buttons_address_leads_to_its_page(client, button, home):
    assert client.get(button, follow=True).redirect_chain == [(home, 303)]


def test_another_wrong_method_gets_a_danish_page(client):
    response = client.post("/regler/")
    assert (response.status_code, response["Allow"]) == (405, "GET, HEAD")
    assert "Tilbage til spillet" in response.text


PUNCTUATION = [".", ",", ").", "!", "»", "…", "./"]
BLANKS = ["%20", "%0A", "\u00a0", "\u200b", "\u200e", "\ufeff"]
EMOJI = ["😀", " 👍🏽", "❤️", "👨\u200d👩\u200d👧", "🇩🇰", "1\ufe0f\u20e3", "\u2139\ufe0f"]


@pytest.mark.parametrize("glued", PUNCTUATION + BLANKS + EMOJI)
def test_a_link_with_something_glued_on_opens(client, visitor, glued):
    for link in ("/regler/", "/dagens-runde/2026-06-01/", invite(visitor)[1]):
        for mangled in (link + glued, link[:-1] + glued):
            response = client.get(mangled, follow=True)
            assert (response.status_code, response.request["PATH_INFO"]) == (200, link)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("/Regler/", "/regler/"),
        ("/REGLER", "/regler/"),
        ("/regler//", "/regler/"),
        ("/spørgsmål/", "/spoergsmaal/"),
        ("/SPØRGSMÅL😀", "/spoergsmaal/"),
        ("/spørgsma\u030al/", "/spoergsmaal/"),
        ("/Lær spillet", "/laer-spillet/"),
        ("/reg\u00adler/", "/regler/"),
        ("/Sådan-spiller-du/?oevelse=spejlvendt", "/saadan-spiller-du/?oevelse=spejlvendt"),
        ("/Dagens-Runde/2026-06-01", "/dagens-runde/2026-06-01/"),
        ("/Robots.txt", "/robots.txt"),
        ("/😀", "/"),
    ],
)
def test_an_address_as_people_type_it_leads_to_its_page(client, typed, meant):
    response = client.get(typed, follow=True)
    assert (response.status_code, response.redirect_chain) == (200, [(meant, 302)])


def test_a_token_keeps_its_case(client, visitor):
    link = invite(visitor)[1]
    _, folder, token, _ = link.split("/")
    assert client.get(f"/{folder.upper()}/{token}😀").url == link
    for wrong in (f"/{folder}/{token.swapcase()}/", f"/{folder.upper()}/{token.swapcase()}/"):
        assert client.get(wrong, follow=True).status_code == 404


@pytest.mark.parametrize(
    "path", ["/Findes-ikke.", "/%2Fexample.com/.", "/%5Cexample.com/😀", "/invitation/ukendt/"]
)
def test_any_other_address_is_still_not_found(client, path):
    assert client.get(path).status_code == 404


def test_a_refused_form_names_its_true_cause():
    browser, form = Client(enforce_csrf_checks=True), {"csrfmiddlewaretoken": "x" * 64}
    assert "<h1>Spillet har brug for cookies" in browser.post("/spil/ny/", form).text
    browser.get("/")
    assert "<h1>Siden var blevet for gammel" in browser.post("/spil/ny/", form).text
    foreign = browser.post("/spil/ny/", form, headers={"Origin": "https://example.com"})
    assert "hvor trykket kom fra" in foreign.text


@pytest.mark.parametrize(
    ("secure", "headers", "is_ours"),
    [
        (False, {"Origin": "http://testserver"}, True),
        (False, {"Origin": "https://trekant.example"}, True),
        (False, {"Origin": "https://testserver"}, False),
        (False, {"Origin": "null"}, False),
        (False, {"Referer": "https://example.com/"}, True),  # Django reads it only over HTTPS
        (True, {"Origin": "https://testserver", "Referer": "https://example.com/"}, True),
        (True, {"Referer": "https://testserver/regler/"}, True),
        (True, {"Referer": "https://trekant.example"}, True),
        (True, {"Referer": "http://testserver/"}, False),
        (True, {"Referer": "https://testserver.example.com/"}, False),
        (True, {"Referer": "https://["}, False),
        (True, {}, False),
    ],
)
def test_a_form_is_said_to_be_from_elsewhere_when_django_thinks_so(
    settings, secure, headers, is_ours
):
    settings.CSRF_TRUSTED_ORIGINS = ["https://trekant.example"]
    browser, request = Client(enforce_csrf_checks=True), {"secure": secure, "headers": headers}
    heading = "Spillet har brug for cookies" if is_ours else "Vi kunne ikke se, hvor trykket"
    assert f"<h1>{heading}" in browser.post("/spil/ny/", **request).text
    token = {"csrfmiddlewaretoken": browser.get("/").context["csrf_token"]}
    assert (browser.post("/spil/ny/", token, **request).status_code != 403) == is_ours
