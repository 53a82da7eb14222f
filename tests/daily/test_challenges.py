import re
from html import unescape

import pytest

from daily import share_texts
from daily.models import Attempt, Companion, Day
from games.models import Player
from tests.accounts import log_in, sign_up
from tests.contexts import ways_to_a_deal
from tests.positions import finished
from tests.saved import Visitor, own_seat

pytestmark = [pytest.mark.usefixtures("clock"), pytest.mark.django_db]

FAMILY = "/dagens-runde/familie/"


def shared_text(response):
    return unescape(re.search(r"<textarea.*?>(.*)</textarea>", response.text, re.S)[1])


def challenge_from(person, name=""):
    person.play_daily()
    person.post(FAMILY, {"name": name})
    return shared_text(person.get("/dagens-runde/")).split("testserver")[1]


def answered(link, person, name=""):
    person.post(link)
    person.play_daily()
    return person.post(link, {"answer": "", "name": name}, follow=True)


def test_the_round_ends_with_the_medal_the_streak_and_a_short_text(visitor, clock, settings):
    settings.BASE_URL = "https://spil.example"
    clock("2026-06-09 12:00")
    visitor.play_daily()
    clock("2026-06-10 12:00")
    sheet = visitor.finish_round(game := visitor.start_daily())
    assert "data-share>Del<" in sheet.text
    assert "Din stime: <b>2 dage" in sheet.text
    title, result, streak, dare = shared_text(sheet).splitlines()
    margin = own_seat(game).margin
    assert (title, streak) == ("Trekantdomino nr. 161", "🔥 2 dage i træk")
    said = (
        f"{'vandt' if margin > 0 else 'tabte'} med {abs(margin)}" if margin else "spillede uafgjort"
    )
    assert re.fullmatch(f"🥉 Jeg {said} ?[{''.join(share_texts.LEGEND)}]{{0,6}}", result)
    assert re.fullmatch(r"Kan du gøre det bedre\? https://spil.example/udfordring/\w+/", dare)
    assert shared_text(visitor.get("/dagens-runde/")) == shared_text(sheet)


def test_the_symbols_tell_what_happened():
    seen = set()
    for current in map(finished, range(150)):
        symbols, own = (
            share_texts.high_points(current.view(0)),
            [e for e in current.events if not e.seat],
        )
        assert (share_texts.WENT_OUT in symbols) == (current.position.hands[0] == 0)
        assert (share_texts.NO_DRAW in symbols) == all("@" in str(event.move) for event in own)
        if len(symbols) < share_texts.MOST_SYMBOLS:
            assert symbols.count(share_texts.BRIDGE) == sum(event.bonus.bridge for event in own)
        seen |= set(symbols)
    assert seen == set(share_texts.LEGEND)


@pytest.mark.parametrize(
    ("gaps", "medal"),
    [((1, 2, 3), ""), ((5, 0, 1), "Bronze"), ((-9, 1, 0), "Sølv"), ((0, 0, -1), "Guld")],
)
def test_a_medal_for_each_computer_that_is_matched(visitor, gaps, medal):
    seat = own_seat(visitor.play_daily())
    levels = zip(("let", "svaer", "ekspert"), gaps, strict=True)
    Day.objects.update(margins={level: seat.margin + gap for level, gap in levels})

    def shown():
        heading = re.search(r'id="outcome">(.*)</h2>', visitor.get("/dagens-runde/").text)[1]
        return "".join(re.findall("Bronze|Sølv|Guld", heading))

    assert shown() == medal
    visitor.player.seats.update(aided=True)
    assert shown() == ""


def test_a_challenge_shows_a_result_but_no_tile_or_move_until_the_day_is_finished(visitor):
    link, guest = challenge_from(visitor, "<b>Mor</b>"), Visitor()
    headline = (
        f"&lt;b&gt;Mor&lt;/b&gt; {share_texts.verdict(Attempt.objects.get())}. Kan du gøre det"
    )
    for has_begun in (False, True):
        page = guest.get(link)
        assert f'og:title" content="{headline}' in page.text
        assert "challenge-bronze" in page.text
        assert not re.search(r"<polyline|class=\"tile|<b>Mor", page.text)
        assert ways_to_a_deal(page) == []
        assert Player.objects.count() == 1 + has_begun
        assert 'id="bord"' in guest.post(link, {"answer": ""}, follow=True).text
    guest.play_daily()
    for path in (link, "/dagens-runde/"):
        assert guest.get(path).text.count("<polyline") == 2
        assert "I endte helt lige." in guest.read(path)
    assert Attempt.objects.count() == 2


def test_last_nights_challenge_counts_for_one_who_began_it_in_time(visitor, stranger, clock):
    link = challenge_from(visitor)
    stranger.post(link)
    clock("2026-06-11 00:30")
    too_late = "det er dagens runde, der tæller i din stime"
    assert too_late in Visitor().read(link)
    assert too_late not in stranger.read(link)
    assert "runden tæller, hvis du er færdig senest kl. 2" in stranger.read(link)
    clock("2026-06-11 02:01")
    assert too_late in stranger.read(link)


def test_nobody_sees_a_result_until_its_player_answers(visitor, stranger, clock):
    link = challenge_from(visitor, "Mor")
    stranger.post(link)
    stranger.post(FAMILY, {"name": "Emma"})
    stranger.play_daily()
    assert not any("Emma" in visitor.read(path) for path in ("/dagens-runde/", FAMILY, link))

    refused = stranger.post(link, {"answer": "", "name": "Em\u202ema"})
    assert "usynlige tegn" in refused.text
    assert not Companion.objects.exists()
    for _ in range(2):
        assert stranger.post(link, {"answer": "", "name": "Emma"}).status_code == 303

    clock("2026-06-11 12:00")
    margin = f"{own_seat(stranger.play_daily()).margin:+}".replace("-", "−").replace("+0", "0")
    assert re.search(
        rf"Emma {re.escape(margin)} \d af 2 Dig – \d af 1", visitor.read("/dagens-runde/")
    )
    row = visitor.player.companions.get()
    assert "<polyline" not in visitor.get(f"/dagens-runde/?mod={row.pk}").text
    visitor.play_daily()
    assert "<polyline" in visitor.get(f"/dagens-runde/?mod={row.pk}").text
    assert "<polyline" not in stranger.get(f"/dagens-runde/?mod={row.pk}").text
    assert "Emma" not in visitor.read("/dagens-runde/2026-06-09/")


def test_someone_who_is_removed_cannot_come_back_by_the_old_link(visitor, stranger):
    link = challenge_from(visitor, "Mor")
    answered(link, stranger, "Emma")
    row = visitor.player.companions.get().pk
    stranger.post(FAMILY, {"remove": row})  # not theirs to remove
    assert "Emma" in visitor.read("/dagens-runde/")
    visitor.post(FAMILY, {"remove": row})
    assert stranger.post(link, {"answer": "", "undo": ""}).status_code == 404
    assert "Emma" not in visitor.read("/dagens-runde/")
    assert "Familie og venner" not in stranger.read("/dagens-runde/")


@pytest.mark.parametrize("remover", [0, 1])
def test_removal_hides_both_ways_everywhere_until_the_remover_undoes_it(visitor, stranger, remover):
    people = visitor, stranger
    links = [challenge_from(visitor, "Mor"), challenge_from(stranger, "Emma")]
    visitor.post(links[1])
    stranger.post(links[0], {"answer": "", "name": "Emma"})
    rows = [each.player.companions.get().pk for each in people]
    people[remover].post(FAMILY, {"remove": rows[remover]})
    for person, row, others_link in zip(people, rows, links[::-1], strict=True):
        table = person.player.seats.get().game.get_absolute_url()
        other = stranger if person is visitor else visitor
        other.post(FAMILY, {"name": "Hemmelig"})
        days = ["/dagens-runde/", "/dagens-runde/2026-06-10/", f"/dagens-runde/?mod={row}"]
        for path in (*days, table, others_link):
            assert not re.search("Hemmelig|<polyline|Sammenlign", person.get(path).text), path
        other.post(FAMILY, {"name": ""})

    assert "Fortryd" not in people[1 - remover].get(links[remover]).text
    undone = people[remover].post(links[1 - remover], {"undo": ""}, follow=True)
    assert "Svar med dit resultat" in undone.text
    assert not Companion.objects.exists()


def test_a_withdrawn_link_says_so_and_a_new_one_works(visitor, stranger):
    link = challenge_from(visitor, "Mor")
    stranger.post(link)
    game = stranger.start_daily()
    assert "Sammenlign" in stranger.finish_round(game).text
    table = game.get_absolute_url()
    assert "Sammenlign" in stranger.read(table)
    visitor.post(FAMILY, {"withdraw": ""})
    assert "Sammenlign" not in stranger.read(table)
    for response in (stranger.get(link), stranger.post(link, {"answer": ""})):
        assert (response.status_code, "trukket tilbage" in response.text) == (404, True)
    assert "Mor" not in stranger.read("/dagens-runde/")
    fresh = shared_text(visitor.get("/dagens-runde/")).split("testserver")[1]
    assert "Mor" in stranger.read(fresh)


def test_companions_are_exported_follow_into_an_account_and_go_with_the_data(visitor, stranger):
    link = challenge_from(visitor, "Mor")
    answered(link, stranger, "Emma")
    (tablet := Visitor().as_guest()).play_daily("2026-06-01")
    sign_up(tablet)
    log_in(stranger)
    assert tablet.get("/konto/data/").json()["daily"] == {
        "name": "Emma",
        "companions": [{"name": "Mor", "since": "2026-06-10", "removed": False}],
    }
    assert "Emma" in visitor.read("/dagens-runde/")

    visitor.post("/konto/slet/")
    assert not Companion.objects.exists()
    assert "Mor" not in tablet.read("/dagens-runde/")
    assert tablet.get(link).status_code == 404
