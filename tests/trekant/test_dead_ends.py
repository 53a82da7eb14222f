import pytest
from django.test import Client

from tests.family import invite

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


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


@pytest.mark.parametrize("glued", [".", ",", ").", "!", "»", "…", "%20", "./"])
def test_a_link_with_punctuation_glued_on_opens(client, visitor, glued):
    for link in ("/regler/", "/dagens-runde/2026-06-01/", invite(visitor)[1]):
        for mangled in (link + glued, link[:-1] + glued):
            response = client.get(mangled, follow=True)
            assert (response.status_code, response.request["PATH_INFO"]) == (200, link)


@pytest.mark.parametrize("path", ["/findes-ikke.", "/%2Fexample.com/.", "/invitation/ukendt/"])
def test_any_other_address_is_still_not_found(client, path):
    assert client.get(path).status_code == 404


def test_a_refused_form_names_its_true_cause():
    browser, form = Client(enforce_csrf_checks=True), {"csrfmiddlewaretoken": "x" * 64}
    assert "<h1>Spillet har brug for cookies" in browser.post("/spil/ny/", form).text
    browser.get("/")
    assert "<h1>Siden var blevet for gammel" in browser.post("/spil/ny/", form).text
    foreign = browser.post("/spil/ny/", form, headers={"Origin": "https://example.com"})
    assert "hvor trykket kom fra" in foreign.text
