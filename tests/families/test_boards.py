"""A family's rounds of one day: who sees them, where they parted, greetings and the crown."""

import json
import re

import pytest

from daily.editor import margin_of
from daily.families.boards import parting
from daily.models import Attempt, Greeting
from games.display.mosaic import mosaic
from games.engine import DRAW, Round
from games.models import Game
from games.people.players import Face
from games.words.terms import signed, tile_name
from stats.shelf import shelf_of
from tests.accounts.helpers import move
from tests.daily.helpers import deal_day, known_round, mosaics_in, play_otherwise, shared_text
from tests.families.helpers import act, family_of, joining, link_to, remove, result
from tests.forms import parsed
from tests.positions import finished, mellem_move
from tests.saved import Visitor, text_of

pytestmark = [pytest.mark.usefixtures("clock"), pytest.mark.django_db]

DAY = "/dagens-runde/2026-06-10/"


def at(member, day=DAY):
    return f"{day}hos/{member.player.pk}/"


def shows_moves(response):
    return bool(parsed(response).select(".tile")) or "bedste træk" in response.text


def best_of(*rounds):
    return max(each.points for r in rounds for each in r.events[1:] if each.seat == 0)


@pytest.fixture
def people():
    """Emma has played, and left Mellem's line at her third choice. Her round comes last."""
    deal_day()
    family, mormor, emma, far = family_of("Mormor", "Emma", "Far")
    return family, mormor, emma, far, play_otherwise(emma, choice=3)


@pytest.mark.parametrize("now", ["2026-06-10 13:00", "2026-06-11 01:00"])
def test_nothing_of_an_open_day_is_seen_before_finishing_it(people, clock, now):
    _, mormor, emma, _, played = people
    game, emmas = mormor.start_daily(), Game.objects.get(seats__player=emma.player)
    clock(now)
    for has_begun in (mormor, people[3]):
        for path in (DAY, at(emma), f"{at(emma)}?traek=9", "/familien/", "/", "/statistik/arkiv/"):
            page = has_begun.get(path)
            assert mosaics_in(page) == []
            assert not shows_moves(page) or (path, has_begun) == (DAY, mormor)
        for path in ("", "hent/", "gennemgang/1/"):
            assert has_begun.get(emmas.get_absolute_url() + path).status_code != 200
    mormor.finish_round(game)
    assert mosaic(played.events) in mosaics_in(mormor.get(DAY))
    assert 'id="bord"' in mormor.get(at(emma)).text


def test_a_closed_day_shows_the_mosaics_but_its_moves_wait_for_my_own_round(people, clock):
    _, mormor, emma, _, played = people
    clock("2026-06-12 12:00")
    assert mosaics_in(mormor.get(DAY)) == [mosaic(played.events)]
    assert not any(shows_moves(mormor.get(each)) for each in (DAY, f"{at(emma)}?traek=9"))
    mormor.play_daily("2026-06-10")
    assert shows_moves(mormor.get(at(emma)))


@pytest.mark.parametrize("who", ["outsider", "stranger", "leaver", "removed"])
def test_an_outsider_and_a_leaver_see_nothing_and_greet_nobody(people, who):
    family, mormor, emma, far, played = people
    other = far if who in ("leaver", "removed") else Visitor()
    if who != "stranger":
        other.play_daily()
    if who == "leaver":
        act(far, family, "leave")
    elif who == "removed":
        remove(mormor, family, far)
    assert "Emma" not in other.read(DAY)
    assert mosaic(played.events) not in other.get(DAY).text
    assert other.get(at(emma)).status_code == 404
    assert other.post(at(emma), {"phrase": "nice"}).status_code == 404
    assert (emma.get(at(far)).status_code == 404) == (other is far)


def test_a_round_from_before_this_release_shows_its_result_alone(people, clock):
    _, mormor, emma, _, played = people
    Attempt.objects.update(shows_moves=False)
    mormor.play_daily()
    assert signed(margin_of(played)) in mormor.read(DAY)
    for path in (DAY, at(emma)):
        assert mosaic(played.events) not in mormor.get(path).text
        assert not shows_moves(mormor.get(path))
    clock("2026-06-15 09:00")
    assert "Ugens største træk: Mormor" in mormor.read("/familien/")


def test_it_is_said_where_people_join_that_moves_are_shown(people):
    for path in (link_to(people[0]), "/familien/"):
        assert "dine resultater og træk i dagens runde" in Visitor().read(path)


def test_the_boards_fall_into_rank_and_name_the_days_best_move(people):
    _, mormor, _, _, played = people
    mormor.play_daily()
    own, page = known_round(), mormor.get(DAY)
    ranked = sorted([(-margin_of(own), "Mormor"), (-margin_of(played), "Emma")])
    names = [each.get_text() for each in parsed(page).select(".boards bdi")]
    assert names == [ranked[0][1], ranked[1][1], "Far"]
    said = parsed(page).select_one(".best-move").get_text()
    assert f"til {best_of(own, played)} point" in said
    assert ("Du" in said, "Emma" in said) == tuple(
        best_of(each) == best_of(own, played) for each in (own, played)
    )


def test_where_we_parted_has_both_choices_and_what_each_led_to(people):
    _, mormor, emma, far, played = people
    mormor.play_daily()
    own, page = known_round(), mormor.get(at(emma))
    same = next(index for index, move in enumerate(own.moves) if move != played.moves[index])
    assert f"I spillede ens til træk {same}" in page.text
    columns = parsed(page).select("#parting .pair > div")
    for column, name, each in zip(columns, ("Du", "Emma"), (own, played), strict=True):
        assert re.search(f"{name} lagde (også )?{tile_name(each.moves[same].tile)}", column.text)
        assert f"Det endte {signed(margin_of(each))}." in column.get_text()
        assert len(column.select(".tile")) == len(each.after(same + 1).position.table.tiles)
    assert f'data-step="{same + 1}" data-last="{len(played.events)}"' in page.text
    far.play_daily()
    assert "I spillede ens hele vejen!" in mormor.read(at(far))


def test_a_table_that_is_only_turned_about_its_opening_triple_is_no_parting():
    face, partings = Face(1, "Emma", "", is_named=True, has_account=False), []
    for own in (finished(seed, target=None) for seed in range(60)):
        opening, reply = own.events[:2]
        if opening.seat == 0 or len(set(opening.move.numbers)) > 1 or reply.move is DRAW:
            continue
        legal = own.after(1).legal_moves()
        for twin in (each for each in legal if each != reply.move and each.tile == reply.move.tile):
            other = Round(own.deal, [opening.move, twin], target=None)
            while not other.end:
                other.play(mellem_move(other))
            partings.append(parting(own, other, face))
    assert any(each.step > 2 for each in partings)
    for each in (each for each in partings if each.step == 2):
        assert each.branches[1].choice.endswith("men et andet sted.")


def test_a_damaged_round_leaves_the_family_its_result(people):
    _, mormor, emma, _, played = people
    Game.objects.update(moves="garbage")
    mormor.play_daily()
    assert all(str(abs(margin_of(played))) in mormor.read(each) for each in (DAY, at(emma)))


def test_a_large_family_is_folded_but_never_the_reader():
    _, reader, *others = family_of(*(f"Emma {number}" for number in range(14)))
    for each in others:
        result(each, "2026-06-10", 999)
    reader.play_daily()
    page = parsed(reader.get(DAY))
    shown, folded = (page.select(f"#family > {each} bdi") for each in (".boards", "details"))
    assert (len(shown), shown[-1].get_text(), len(folded)) == (4, "Emma 0", 10)


def test_a_face_that_has_not_played_gives_a_line_for_the_chat(people):
    _, _, emma, far, _ = people
    for path in (DAY, "/familien/"):
        assert at(far) in emma.get(path).text
    line = "Hej, Far! Er du med på dagens runde af Trekantdomino? http://testserver/dagens-runde/"
    assert shared_text(emma.get(at(far))) == line
    assert emma.get(at(far, "/dagens-runde/2026-06-09/")).url == "/dagens-runde/2026-06-09/"


def test_a_greeting_is_seen_by_its_player_alone_through_the_day_of_their_next_round(people, clock):
    _, mormor, emma, far, _ = people
    for phrase in ("Øv!", "Flot!", "Flot!"):
        assert "Din hilsen er sendt" in mormor.press(mormor.get(at(emma)), phrase).text
    assert Greeting.objects.count() == 1
    assert all("»" not in each.read(path) for each in (mormor, far) for path in ("/", DAY))
    clock("2026-06-14 12:00")
    assert all("Mormor: »Flot!«" in emma.read(path) for path in ("/", "/dagens-runde/", DAY))
    emma.play_daily()
    for each in (mormor, far):
        each.post(at(emma, "/dagens-runde/2026-06-14/"), {"phrase": "congrats"})
    assert all(each in emma.read("/") for each in ("Mormor og Far: »Tillykke!«", "»Flot!«"))
    clock("2026-06-15 12:00")
    assert ["Flot!" in emma.read(path) for path in ("/", DAY)] == [False, True]


def test_only_a_phrase_and_only_anothers_result_can_be_greeted(people):
    _, mormor, emma, far, _ = people
    for sender, to, phrase in ((mormor, emma, "<b>"), (mormor, far, "nice"), (emma, emma, "nice")):
        assert sender.post(at(to), {"phrase": phrase}).url == DAY
    assert not Greeting.objects.exists()


def test_a_greeting_is_exported_hidden_by_leaving_and_erased(people):
    family, mormor, emma, far, _ = people

    def exported(person):
        listed = json.loads(person.get("/konto/data/").getvalue())["greetings"]
        return [(each.get("from", each.get("to")), each["phrase"]) for each in listed]

    for each in (mormor, far):
        each.post(at(emma), {"phrase": "congrats"})
    assert exported(far) == [("Emma", "Tillykke!")]
    act(far, family, "leave")
    assert exported(emma) == [("Mormor", "Tillykke!"), (None, "Tillykke!")]
    assert "Far" not in emma.read(DAY) + emma.read("/")
    mormor.press(mormor.get("/konto/slet/"), "Ja, slet det hele")
    emma.press(emma.get("/konto/slet/"), "Ja, slet det hele")
    assert not Greeting.objects.exists()


def test_two_who_are_joined_keep_one_greeting_each_way(people):
    family, mormor, emma, far, _ = people
    twin = joining(family, "Mor")
    for each in (twin, far):
        each.play_daily()
    for sender, to in ((mormor, emma), (twin, emma), (twin, far), (mormor, twin), (far, twin)):
        sender.post(at(to), {"phrase": "nice"})
    twin.press(move(mormor, twin), "Ja, saml mine spil")
    pairs = Greeting.objects.values_list("sender__name", "recipient__name")
    assert sorted(pairs) == [("Far", "Mormor"), ("Mormor", "Emma"), ("Mormor", "Far")]


def test_the_weeks_biggest_move_names_all_who_made_it(clock):
    deal_day()
    _, mormor, emma = family_of("Mormor", "Emma")
    for each in (emma, mormor):
        each.play_daily()
    clock("2026-06-15 09:00")
    assert "Ugens største træk: Mormor og Emma " in emma.read("/familien/")


def test_a_result_that_a_merge_sets_aside_keeps_its_medal_in_the_family_alone(people, clock):
    _, mormor, emma, _, _ = people
    other = Visitor().as_guest()
    other.play_daily()
    clock("2026-06-10 13:00")
    mormor.play_daily()
    other.press(move(mormor, other), "Ja, saml mine spil")
    assert "og fik bronze" in emma.read(at(mormor))
    [(_, medals)] = shelf_of(mormor.player)["months"]
    assert [count for _, count in medals] == [1]
    games = json.loads(mormor.get("/konto/data/").getvalue())["games"]
    assert [each["family_sees_moves"] for each in games] == [each["set_aside"] for each in games]


def test_mondays_crown_has_the_table_the_biggest_move_and_a_text(people, clock):
    family, mormor, emma, far, played = people
    result(far, "2026-06-11", 5)
    result(emma, "2026-06-11", 9)
    mormor.act(helped := mormor.start_daily(), "tip")
    mormor.finish_round(helped)
    clock("2026-06-15 01:00")
    assert "største træk" not in mormor.read("/familien/")
    clock("2026-06-15 09:00")
    page = mormor.get("/familien/")
    assert "Emma vandt uge 24!" in parsed(page).select_one(".coronation").get_text()
    assert mosaics_in(page) == [mosaic(played.events)]
    title, first, second, biggest, link = shared_text(page).splitlines()
    assert (title, first, second) == (
        "👑 Emma vandt uge 24!",
        "1. Emma: 3 point",
        "2. Far: 1 point",
    )
    assert biggest.startswith("Ugens største træk: Emma ")
    assert biggest.endswith(" point onsdag.")
    assert family.token not in link

    clock("2026-06-16 09:00")
    act(emma, family, "leave")
    page = mormor.get("/familien/")
    assert ("coronation" in page.text, mosaics_in(page), "Emma" in text_of(page)) == (
        False,
        [],
        False,
    )
    assert shared_text(page).startswith("👑 En tidligere spiller vandt uge 24!")
