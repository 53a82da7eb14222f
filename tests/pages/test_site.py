"""The site as a crawler finds it."""

import json
import re
import struct
from html.parser import HTMLParser
from pathlib import Path
from unittest.mock import Mock
from urllib.parse import urldefrag, urljoin, urlsplit
from xml.etree import ElementTree

import pytest
from django.contrib.staticfiles import finders
from django.core.exceptions import ImproperlyConfigured, PermissionDenied
from django.test import Client

from tests.saved import Visitor
from trekant import environment
from trekant.pages import home
from trekant.pages.contents import FAQ, PAGES

pytestmark = pytest.mark.django_db

BASE = "https://trekant.example"
CONTENT = [f"/{page.path}" for page in PAGES]


class Document(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.html, self.elements = html, []
        self.feed(re.sub("<template.*?</template>", "", html))  # these are no part of the page

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def values(self, attribute, **having):
        return [
            found[attribute]
            for _, found in self.elements
            if attribute in found and having.items() <= found.items()
        ]


def static_file(url):
    return finders.find(urlsplit(url).path.removeprefix("/static/"))


@pytest.fixture
def crawled(client, settings, clock):
    """The sitemap's paths, and every page that can be reached from them."""
    settings.BASE_URL = BASE
    clock("2026-02-03 12:00")
    sitemap = ElementTree.fromstring(client.get("/sitemap.xml").content)
    listed = [loc.text.removeprefix(BASE) for loc in sitemap.iterfind(".//{*}loc")]
    pages, pending = {}, [*listed]
    while pending:
        if (path := pending.pop()) not in pages:
            response = client.get(path)
            assert response.status_code == 200, path
            pages[path] = Document(response.text)
            links = [a["href"] for tag, a in pages[path].elements if tag == "a"]
            own = [link for link in links if not urlsplit(link).netloc]
            pending += [urldefrag(urljoin(path, link)).url for link in own]
    return listed, pages


def test_no_link_anchor_or_file_is_broken(crawled):
    listed, pages = crawled
    assert {"/", *CONTENT, "/statistik/arkiv/2026-01/", "/pointblok/"} <= set(listed)
    for path, page in pages.items():
        ids = page.values("id")
        assert len(ids) == len(set(ids)), path
        for link in page.values("href") + page.values("src"):
            target, anchor = urldefrag(urljoin(path, link))
            if target.startswith("/static/"):
                assert static_file(target), link
            elif anchor:
                assert anchor in pages[target].values("id"), (path, link)


PUBLISHED_ANCHORS = {
    "/laer-spillet/": "",
    "/regler/": """brikkerne start laeg spids spejlvendt traek frivilligt tom-pulje bro sekskant
        to-sekskanter slut laast vinder point andre-udgaver""",
    "/varianter/": "laengde standard uden-loft smaa-bonusser boern egne laast",
    "/saadan-spiller-du/": """oevelser skaermen indstillinger knapper sammen flyt-bordet taster
        niveauer gennemgang""",
    "/strategi/": "bonus tunge-brikker blandet-haand hjoerner femte-brik sjette-brik ekspert",
    "/spoergsmaal/": """triominos gratis brikker laeg-en-brik passer-ikke sekskant bro
        kan-ikke-laegge frivilligt rundens-slutning husregler dagens-runde gemt snyd gennemgang
        venner udebliver mistet-bord""",
    "/historie/": "kina europa trekanter sekskanten",
    "/privatliv/": "ansvarlig gemt hvorfor andre cookies hvor-laenge slet",
}


@pytest.mark.parametrize(("path", "anchors"), PUBLISHED_ANCHORS.items(), ids=PUBLISHED_ANCHORS)
def test_every_address_and_anchor_that_people_may_have_sent_is_kept(client, path, anchors):
    response = client.get(path)
    assert response.status_code == 200
    assert set(anchors.split()) <= set(Document(response.text).values("id"))


def test_every_listed_page_is_fit_for_a_search_engine(crawled):
    listed, pages = crawled
    titles, descriptions = set(), set()
    for path in listed:
        page = pages[path]
        assert page.values("lang") == ["da"]
        assert page.html.count("<h1") == 1, path
        assert page.values("href", rel="canonical") == [BASE + path]
        assert page.values("content", name="robots") == []
        [preview] = page.values("content", property="og:image")
        assert re.fullmatch(rf"{BASE}/[\w/.]+\.png", preview), path
        titles.add(re.search(r"<title>(.+)</title>", page.html)[1])
        descriptions.update(filter(None, page.values("content", name="description")))
    assert len(titles) == len(descriptions) == len(listed)

    for path in pages.keys() - listed:
        assert pages[path].values("content", name="robots") == ["noindex"], path


def test_the_shared_picture_is_a_real_png_of_the_stated_size(client):
    [url] = Document(client.get("/").text).values("content", property="og:image")
    png = Path(static_file(url)).read_bytes()
    assert (png[1:4], struct.unpack(">II", png[16:24])) == (b"PNG", (1200, 630))


def structured(client, path):
    [data] = re.findall(r'ld\+json">(.*?)</script>', client.get(path).text)
    return json.loads(data)["@graph"]


def test_structured_data_says_what_the_pages_say():
    visitor = Visitor()
    assert structured(visitor, "/")[0]["isAccessibleForFree"]
    crumbs, faq = structured(visitor, "/spoergsmaal/")
    assert crumbs["itemListElement"][-1]["item"].endswith("/spoergsmaal/")
    page = visitor.read("/spoergsmaal/").split("Gå til indholdet")[1]
    assert len(faq["mainEntity"]) == len(FAQ)
    for question in faq["mainEntity"]:
        assert f"{question['name']} {question['acceptedAnswer']['text']}" in page


@pytest.mark.parametrize("path", CONTENT)
def test_a_content_page_touches_no_cookie_or_table_and_answers_304(
    visitor, path, django_assert_num_queries
):
    with django_assert_num_queries(0):
        response = visitor.get(path, headers={"Accept-Encoding": "gzip"})
    assert not response.cookies
    assert "Cookie" not in response["Vary"]
    assert Client().get(path, headers={"If-None-Match": response["ETag"]}).status_code == 304


@pytest.mark.parametrize(
    "path", ["/", "/dagens-runde/", "/statistik/arkiv/", "/statistik/", "/konto/"]
)
def test_a_personal_page_is_never_cached(client, path):
    assert {"private", "no-store"} <= set(client.get(path)["Cache-Control"].split(", "))


def test_robots_manifest_and_favicon(client):
    assert "Sitemap: http://testserver/sitemap.xml" in client.get("/robots.txt").text
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert all(map(static_file, [client.get("/favicon.ico").url, *(i["src"] for i in icons)]))


@pytest.mark.parametrize("path", ["/", *CONTENT])
def test_triominos_is_never_named_without_its_maker(client, path):
    page = client.get(path).text
    assert ("Triominos" in page) == ("forbindelse til Goliath" in page)


def test_the_front_page_says_where_the_idea_is_known_from(client):
    assert "Triominos" in client.get("/").text


def test_other_games_come_from_a_setting(client, settings, monkeypatch):
    assert "Prøv også" not in client.get("/regler/").text
    monkeypatch.setenv(
        "GAMES", "Yatzy & co=https://spil.example/?a=1; Alle spil = https://spil.example/"
    )
    settings.OTHER_GAMES = environment.links("GAMES")
    page = client.get("/regler/").text
    assert '<a href="https://spil.example/?a=1">Yatzy &amp; co</a>' in page
    assert ">Alle spil</a>" in page

    monkeypatch.setenv("GAMES", "Yatzy=javascript:alert(1)")
    with pytest.raises(ImproperlyConfigured, match="GAMES"):
        environment.links("GAMES")


def assert_leads_back(response, status, heading):
    assert response.status_code == status
    assert f"<h1>{heading}</h1>" in response.text
    assert 'href="/">Tilbage til spillet' in response.text


def test_error_pages_are_danish_and_lead_back(monkeypatch):
    client = Client(enforce_csrf_checks=True, raise_request_exception=False)
    assert_leads_back(client.get("/", headers={"Host": "a b"}), 400, "Det forstod vi ikke")
    assert_leads_back(client.get("/intet/"), 404, "Siden findes ikke")
    assert_leads_back(client.post("/spil/ny/"), 403, "Spillet har brug for cookies")
    client.get("/")
    assert_leads_back(client.post("/spil/ny/"), 403, "Siden var blevet for gammel")
    for error, status, heading in [
        (PermissionDenied, 403, "Her har du ikke adgang"),
        (RuntimeError, 500, "Noget gik galt hos os"),
    ]:
        monkeypatch.setattr(home, "new_match_form", Mock(side_effect=error))
        assert_leads_back(client.get("/"), status, heading)
