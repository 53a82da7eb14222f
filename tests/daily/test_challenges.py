import re
import struct
from collections import Counter

import pytest

from daily import sharing
from daily.attempts import AttemptSummary
from daily.models import Attempt
from games.display import mosaic
from games.models import Player
from tests.contexts import ways_to_a_deal
from tests.daily.helpers import deal_day, known_round, mosaics_in, shared_text
from tests.families.helpers import act, family_of, remove
from tests.forms import parsed
from tests.positions import finished
from tests.saved import Visitor
from tests.tables.helpers import link_in

pytestmark = [pytest.mark.usefixtures("clock"), pytest.mark.django_db]


def challenge_from(person, name=""):
    person.play_daily()
    person.post("/mig/", {"name": name})
    return shared_text(person.get("/dagens-runde/")).split("testserver")[1]


def test_the_shared_text_is_short_and_needs_no_legend(visitor, clock, settings):
    settings.BASE_URL = "https://spil.example"
    clock("2026-06-09 12:00")
    visitor.play_daily()
    clock("2026-06-10 12:00")
    margin = deal_day()
    visitor.play_daily()
    assert shared_text(visitor.get("/dagens-runde/")).splitlines() == [
        "Trekantdomino nr. 161",
        f"🥉 Jeg vandt med {margin} og fik bronze.",
        "🔥 2 dage i træk",
        f"Kan du gøre det bedre? https://spil.example/udfordring/{Attempt.objects.last().token}/",
    ]


def test_a_mosaic_has_a_piece_for_each_tile_in_its_players_colour_or_gold_and_no_number():
    for played in map(finished, range(20)):
        laid = [each for each in played.events if "@" in str(each.move)]
        kinds = Counter((each.bonus.is_shape, each.seat) for each in laid)
        drawing = mosaic.mosaic(played.events)
        pieces = [each.count("M") for each in re.findall(r'<path fill.*? d="(.*?)"', drawing)]
        assert pieces == [kinds[each] for each in sorted(kinds)]
        assert "<text" not in drawing + mosaic.poster(played.events, "gold")


def test_the_preview_is_the_mosaic_and_is_drawn_once_and_goes_with_the_link(visitor):
    deal_day()
    link, chat = challenge_from(visitor), Visitor()
    address = parsed(chat.get(link)).select_one("[property='og:image']")["content"]
    assert parsed(visitor.get("/dagens-runde/")).select_one("#share")["data-picture"] in address
    sharing.as_png.cache_clear()
    picture = chat.get(address)
    assert picture.content == sharing.as_png(mosaic.poster(known_round().events, "bronze"))
    assert (struct.unpack(">II", picture.content[16:24]), picture.cookies) == ((1200, 630), {})
    assert len(picture.content) < 100_000
    assert set(picture["Cache-Control"].split(", ")) == {"private", "max-age=3600"}
    known = {"If-None-Match": picture["ETag"]}
    assert chat.get(address, headers=known).status_code == 304
    assert sharing.as_png.cache_info().misses == 1
    visitor.post(link, {"withdraw": ""})
    assert chat.get(address, headers=known).status_code == 404


def test_a_challenge_shows_a_result_but_no_tile_or_move_until_the_day_is_finished(visitor):
    link, guest = challenge_from(visitor, "<b>Mor</b>"), Visitor()
    verdict = AttemptSummary.of(Attempt.objects.get()).verdict
    headline = f"&lt;b&gt;Mor&lt;/b&gt; {verdict}. Kan du gøre det"
    for has_begun in (False, True):
        page = guest.get(link)
        assert f'og:title" content="{headline}' in page.text
        assert len(mosaics_in(page)) == 1
        assert not re.search(r"class=\"tile|<b>Mor", page.text)
        assert ways_to_a_deal(page) == []
        assert Player.objects.count() == 1 + has_begun
        assert 'id="bord"' in guest.post(link, follow=True).text
    guest.play_daily()
    for path in (link, "/dagens-runde/"):
        assert len(parsed(guest.get(path)).select("#duel .mosaic")) == 2
        assert "I endte helt lige." in guest.read(path)
    assert Attempt.objects.count() == 2


def test_last_nights_challenge_counts_for_one_who_began_it_in_time(visitor, stranger, clock):
    link = challenge_from(visitor)
    stranger.post(link)
    clock("2026-06-11 00:30")
    streak_only = "tæller den med i dine dage i træk"
    assert streak_only in Visitor().read(link)
    assert "runden tæller, hvis du er færdig senest kl. 2 dansk tid" in stranger.read(link)
    clock("2026-06-11 02:01")
    assert streak_only in stranger.read(link)
    clock("2026-06-12 02:01")
    assert "for hyggens skyld" in stranger.read(link)


def test_a_withdrawn_link_says_so_and_a_new_one_works(visitor, stranger):
    link = challenge_from(visitor, "Mor")
    stranger.post(link)
    game = stranger.start_daily()
    stranger.finish_round(game)
    assert "Mor" in stranger.read("/dagens-runde/")
    stranger.post(link, {"withdraw": ""})  # not theirs to withdraw
    assert visitor.get(link).status_code == 200
    visitor.post(link, {"withdraw": ""})
    for response in (stranger.get(link), stranger.post(link)):
        assert (response.status_code, "trukket tilbage" in response.text) == (404, True)
    assert "Mor" not in stranger.read("/dagens-runde/")
    fresh = shared_text(visitor.get("/dagens-runde/")).split("testserver")[1]
    assert "Mor" in stranger.read(fresh)


def test_the_challenger_sees_nothing_until_the_two_become_a_family(visitor, stranger):
    link = challenge_from(visitor, "Mor")
    stranger.post(link)
    challenge_from(stranger, "Emma")
    pages = ("/", "/dagens-runde/", "/familien/", link)
    assert not any("Emma" in visitor.read(path) for path in pages)

    start = stranger.press(stranger.get("/dagens-runde/"), "Opret en familie")
    stranger.press(start, "Opret familie", family="Os to")
    assert not any("Os to" in visitor.read(path) for path in pages)
    visitor.press(visitor.get(link_in(stranger.get(link), "familien")), "Vær med")
    assert "Emma" in visitor.read("/dagens-runde/")


@pytest.mark.parametrize("goes", ["leaves", "is removed"])
def test_an_old_challenge_does_not_show_two_who_have_parted_to_each_other(goes):
    family, mor, emma = family_of("Mor", "Emma")
    links, third = [challenge_from(mor, "Mor"), challenge_from(emma, "Emma")], Visitor()
    for person, link in ((mor, links[1]), (emma, links[0]), (third, links[0])):
        person.post(link)
    third.play_daily()
    if goes == "leaves":
        act(emma, family, "leave")
    else:
        remove(mor, family, emma)
    for person, other, others_link in ((mor, emma, links[1]), (emma, mor, links[0])):
        other.post("/mig/", {"name": "Hemmelig"})
        table = person.player.seats.get().game.get_absolute_url()
        days = ["/dagens-runde/2026-06-10/", f"/dagens-runde/2026-06-10/hos/{other.player.pk}/"]
        for path in (*days, table, others_link, "/familien/"):
            assert not re.search('Hemmelig|id="duel', person.get(path).text), path
        other.post("/mig/", {"name": "En anden"})
    assert 'id="duel"' in third.get("/dagens-runde/").text
