import re
from html import unescape

import pytest

from daily import sharing
from daily.models import Attempt, Day
from games.models import Player
from tests.contexts import ways_to_a_deal
from tests.families.helpers import act, family_of, remove
from tests.positions import finished
from tests.saved import Visitor, own_seat
from tests.tables.helpers import link_in

pytestmark = [pytest.mark.usefixtures("clock"), pytest.mark.django_db]


def shared_text(response):
    return unescape(re.search(r"<textarea.*?>(.*)</textarea>", response.text, re.S)[1])


def challenge_from(person, name=""):
    person.play_daily()
    person.post("/mig/", {"name": name})
    return shared_text(person.get("/dagens-runde/")).split("testserver")[1]


def test_the_round_ends_with_the_medal_the_streak_and_a_short_text(visitor, clock, settings):
    settings.BASE_URL = "https://spil.example"
    clock("2026-06-09 12:00")
    visitor.play_daily()
    clock("2026-06-10 12:00")
    sheet = visitor.finish_round(game := visitor.start_daily())
    assert ">Del<" in sheet.text
    assert "2 dage i træk</b>" in sheet.text
    title, result, streak, dare = shared_text(sheet).splitlines()
    margin = own_seat(game).margin
    assert (title, streak) == ("Trekantdomino nr. 161", "🔥 2 dage i træk")
    said = (
        f"{'vandt' if margin > 0 else 'tabte'} med {abs(margin)}" if margin else "spillede uafgjort"
    )
    assert re.fullmatch(f"🥉 Jeg {said} ?[{''.join(sharing.LEGEND)}]{{0,6}}", result)
    assert re.fullmatch(r"Kan du gøre det bedre\? https://spil.example/udfordring/\w+/", dare)
    assert shared_text(visitor.get("/dagens-runde/")) == shared_text(sheet)


def test_the_symbols_tell_what_happened():
    seen = set()
    for current in map(finished, range(150)):
        symbols, own = (
            sharing.highlights(current.view(0)),
            [e for e in current.events if not e.seat],
        )
        assert (sharing.WENT_OUT in symbols) == (current.position.hands[0] == 0)
        assert (sharing.NO_DRAW in symbols) == all("@" in str(event.move) for event in own)
        if len(symbols) < sharing.MOST_SYMBOLS:
            assert symbols.count(sharing.BRIDGE) == sum(event.bonus.bridge for event in own)
        seen |= set(symbols)
    assert seen == set(sharing.LEGEND)


@pytest.mark.parametrize(
    ("gaps", "medal"),
    [((1, 2, 3), ""), ((5, 0, 1), "Bronze"), ((-9, 1, 0), "Sølv"), ((0, 0, -1), "Guld")],
)
def test_a_medal_for_each_computer_that_is_matched(visitor, gaps, medal):
    seat = own_seat(visitor.play_daily())
    levels = zip(("let", "svaer", "ekspert"), gaps, strict=True)
    Day.objects.update(margins={level: seat.margin + gap for level, gap in levels})

    def shown():
        return "".join(re.findall("u fik (bronze|sølv|guld)", visitor.read("/dagens-runde/")))

    assert shown() == medal.lower()
    visitor.player.seats.update(aided=True)
    assert shown() == ""


def test_a_challenge_shows_a_result_but_no_tile_or_move_until_the_day_is_finished(visitor):
    link, guest = challenge_from(visitor, "<b>Mor</b>"), Visitor()
    headline = f"&lt;b&gt;Mor&lt;/b&gt; {sharing.verdict(Attempt.objects.get())}. Kan du gøre det"
    for has_begun in (False, True):
        page = guest.get(link)
        assert f'og:title" content="{headline}' in page.text
        assert "challenge-bronze" in page.text
        assert not re.search(r"<polyline|class=\"tile|<b>Mor", page.text)
        assert ways_to_a_deal(page) == []
        assert Player.objects.count() == 1 + has_begun
        assert 'id="bord"' in guest.post(link, follow=True).text
    guest.play_daily()
    for path in (link, "/dagens-runde/"):
        assert guest.get(path).text.count("<polyline") == 2
        assert "I endte helt lige." in guest.read(path)
    assert Attempt.objects.count() == 2


def test_last_nights_challenge_counts_for_one_who_began_it_in_time(visitor, stranger, clock):
    link = challenge_from(visitor)
    stranger.post(link)
    clock("2026-06-11 00:30")
    too_late = "for hyggens skyld"
    assert too_late in Visitor().read(link)
    assert too_late not in stranger.read(link)
    assert "runden tæller, hvis du er færdig senest kl. 2 dansk tid" in stranger.read(link)
    clock("2026-06-11 02:01")
    assert too_late in stranger.read(link)


def test_a_withdrawn_link_says_so_and_a_new_one_works(visitor, stranger):
    link = challenge_from(visitor, "Mor")
    stranger.post(link)
    game = stranger.start_daily()
    assert "Sammenlign" in stranger.finish_round(game).text
    table = game.get_absolute_url()
    assert "Sammenlign" in stranger.read(table)
    stranger.post(link, {"withdraw": ""})  # not theirs to withdraw
    assert visitor.get(link).status_code == 200
    visitor.post(link, {"withdraw": ""})
    assert "Sammenlign" not in stranger.read(table)
    for response in (stranger.get(link), stranger.post(link)):
        assert (response.status_code, "trukket tilbage" in response.text) == (404, True)
    assert "Mor" not in stranger.read("/dagens-runde/")
    fresh = shared_text(visitor.get("/dagens-runde/")).split("testserver")[1]
    assert "Mor" in stranger.read(fresh)


def test_the_challenger_sees_nothing_until_the_two_become_a_family(visitor, stranger):
    link = challenge_from(visitor, "Mor")
    stranger.post(link)
    challenge_from(stranger, "Emma")
    pages = ("/", "/dagens-runde/", f"/dagens-runde/?mod={stranger.player.pk}", "/familien/", link)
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
        days = ["/dagens-runde/2026-06-10/", f"/dagens-runde/?mod={other.player.pk}"]
        for path in (*days, table, others_link, "/familien/"):
            assert not re.search("Hemmelig|<polyline|Sammenlign", person.get(path).text), path
        other.post("/mig/", {"name": "En anden"})
    assert "<polyline" in third.get("/dagens-runde/").text
