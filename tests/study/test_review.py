import re

import pytest
from django.db import connection
from django.utils.html import strip_tags

from games.bots import judging
from games.bots.playout import Forecast, Source
from games.bots.reasons import Merit, Reason
from games.engine import DRAW
from games.engine.records import from_record
from games.engine.tiles import members
from games.people.searches import Searches
from games.study.reviews import Grade, Review, accuracy
from games.words import narration
from games.words.coaching import luck_and_choices
from games.words.names import ALONE
from games.words.terms import tile_name
from tests.data import records
from tests.positions import can_place, find, finished, passing_up_a_hexagon
from tests.saved import HTMX, Visitor, own_seat

LESSONS = records("lessons.jsonl")


@pytest.fixture
def played(visitor):
    return visitor.having_played(passing_up_a_hexagon()).rounds.get()


def no_search(view):
    """Every placement is as good as any other."""
    even = Forecast([0], dict.fromkeys(Source, 0))
    placements = view.placements()
    return judging.Judgement(view, dict.fromkeys(placements, 0), dict.fromkeys(placements, even))


def reviewed(visitor, ended):
    stored = visitor.having_played(ended).rounds.get()
    visitor.post(stored.get_absolute_url())
    return stored.get_absolute_url(), Review(stored.seats.get())


def test_a_review_shows_its_progress_is_computed_once_and_teaches(visitor, played, monkeypatch):
    url, judged, judge = played.get_absolute_url(), [], judging.judge
    monkeypatch.setattr(judging, "judge", lambda each: judged.append(each) or judge(each))
    assert url in visitor.look(played.game).text
    assert url in visitor.get("/statistik/").text

    assert '<progress value="0"' in visitor.get(url).text
    assert '<progress value="3"' in visitor.post(url, headers=HTMX).text
    for _ in range(2):
        assert visitor.post(url).url == url
    page, review = visitor.get(url), Review(played.seats.get())
    assert [each.events for each in judged] == [each.view.events for each in review.decisions]
    assert "Det lukker en sekskant" in page.text
    assert 'content="noindex"' in page.text
    assert review.stored.evaluation == judging.VERSION

    lost = [grade.cost for grade in review.grades if grade.verdict.is_fault]
    own, other = played.replay().scores
    text = visitor.read(url)
    assert f"{accuracy(review.grades)} % præcision" in text
    assert f"hentet cirka {sum(lost)} point" in text
    assert ("gået din vej" in text) == (own - other + sum(lost) > 0)
    for grade in review.grades:
        assert set(grade.costs) == set(review.view_before(grade.move_index).placements())
        assert f'name="traek" value="{grade.move_index}"' in page.text


COULD_HAVE = ". Med andre træk kunne du have hentet cirka 47 point"


@pytest.mark.parametrize(
    ("margin", "cost", "ending"),
    [
        (-112, 47, f"{COULD_HAVE}. De sidste 65 var uheld og modspil."),
        (-10, 47, f"{COULD_HAVE}, så det kunne være gået din vej."),
        (-47, 47, f"{COULD_HAVE}."),
        (-9, 0, ", men det kunne du ikke gøre for."),
    ],
)
def test_the_margin_is_split_into_choices_and_luck(margin, cost, ending):
    assert luck_and_choices(margin, cost) == f"Du endte {-margin} point bagud{ending}"


def test_accuracy_weighs_choices_by_their_stakes_and_needs_three():
    def of(*choices):
        return accuracy([Grade(0, 1, {0: 0, 1: cost, 2: stake}, None) for cost, stake in choices])

    assert of((0, 50), (0, 50), (0, 2), (1, 1)) is None
    assert of((0, 90), (5, 5), (5, 5)) == 90
    assert of((90, 90), (0, 5), (0, 5)) == 10


@pytest.mark.django_db(transaction=True)
def test_no_transaction_is_open_while_it_thinks_and_a_missed_bonus_is_named_whatever_it_cost(
    visitor, played, monkeypatch
):
    inside = []
    monkeypatch.setattr(
        judging, "judge", lambda each: inside.append(connection.in_atomic_block) or no_search(each)
    )
    visitor.post(played.get_absolute_url())
    assert set(inside) == {False}
    text = visitor.read(played.get_absolute_url())
    assert "kunne lukke en sekskant" in text
    assert "Kan du finde bonussen?" in text
    assert not re.search("ingen fejl|uheld|et bedre træk", text)


def test_a_bridge_is_not_faulted_for_the_sake_of_the_same_bridge(visitor):
    _, review = reviewed(visitor, from_record(LESSONS[0]).rounds[-1])
    [bridge] = [
        grade
        for grade in review.grades
        if sorted(grade.played.numbers) == [3, 4, 4]
        and review.view_before(grade.move_index).points(grade.played) == 51
    ]
    assert (bridge.best, bridge.reason.merit) == (bridge.played, "bonus")


def test_a_hexagon_whose_tile_went_elsewhere_is_named(visitor):
    url, _ = reviewed(visitor, from_record(LESSONS[1]).rounds[-1])
    assert re.search(r"en sekskant(:| til) 54 point", visitor.read(url))


def test_two_tabs_store_each_grade_once(played, monkeypatch):
    monkeypatch.setattr(judging, "judge", no_search)
    one, other = Review(played.seats.get()), Review(played.seats.get())
    one.advance(99, Searches())
    other.advance(2, Searches())
    assert other.stored.grades == one.stored.grades != []


def test_an_earlier_judges_review_stands_until_the_player_asks_for_a_new_one(visitor, played):
    url, first = played.get_absolute_url(), Review(played.seats.get()).decisions[0]
    better = next(each for each in first.view.placements() if each != first.played)
    costs = {better: 0, first.played: 9}
    old = Grade(first.move_index, first.played, costs, Reason(Merit.NONE))
    played.seats.update(graded=99, grades=[old.as_json()], evaluation="earlier")
    assert visitor.get(url).context["is_outdated"]
    assert Review(played.seats.get()).grades == [old]
    visitor.post(url)
    assert old not in Review(played.seats.get()).grades
    assert not Review(played.seats.get()).is_outdated


def test_every_step_shows_all_hands_and_tells_its_move(visitor, played, monkeypatch):
    monkeypatch.setattr(judging, "judge", no_search)
    url, ended = played.get_absolute_url(), played.replay()
    visitor.post(url)
    last, drew = len(ended.moves), ended.moves.index(DRAW) + 1
    choice = Review(played.seats.get()).decisions[1].move_index
    told = {
        0: "delt ud",
        drew: f"trak {tile_name(ended.deal.pool[0])}",
        choice: narration.sentence(ended.events[choice - 1], ALONE).partition(" trak")[0],
        last: "for de andres brikker" if ended.end == "out" else "På hånden havde",
    }
    for asked, step in [*((each, each) for each in told), ("-1", 1), ("x", 1)]:
        page = visitor.get(url, {"traek": asked}).text
        hands = re.sub(r"(?s)<details.*</details>", "", page.partition("open-hands")[2])
        held = sum(map(int.bit_count, ended.after(step).position.hands))
        assert hands.count('class="loose"') == held
        # Otherwise the verdict would seem to be on the last move, which is often Ida's.
        assert step != choice or "Så valgte du" in page
        assert not step or f"efter {step} af {last} træk" in page
        assert told.get(step, "åbnede") in strip_tags(page.partition('id="caption"')[2])


def test_the_unseen_tiles_can_be_shown_during_a_match(visitor):
    current = find(can_place)
    sheet = visitor.look(visitor.seated_at(current), show="unseen").text.partition('id="bord"')[0]
    hidden = [*members(current.position.hands[1]), *current.deal.pool[current.position.drawn :]]
    assert re.findall(r'aria-label="(\d-\d-\d)"', sheet) == sorted(map(tile_name, hidden))


def test_only_the_owner_gets_a_review_or_a_record_and_only_of_finished_rounds(
    visitor, stranger, played
):
    unfinished = visitor.seated_at(find(can_place))
    for client, game in [(stranger, played.game), (Visitor(), played.game), (visitor, unfinished)]:
        assert client.get(f"/spil/{game.pk}/hent/").status_code == 404
        for send in (client.get, client.post):
            assert send(f"/spil/{game.pk}/gennemgang/1/").status_code == 404


def test_a_finished_match_downloads_as_a_record(visitor):
    game = visitor.having_played(finished())
    visitor.act(game, "next")
    assert len(visitor.get(f"/spil/{game.pk}/hent/").json()["rounds"]) == 1

    assert f"/spil/{game.pk}/hent/" in visitor.finish_match(game).text
    match = from_record(visitor.get(f"/spil/{game.pk}/hent/").json())
    assert (match.is_over, match.totals[0]) == (True, own_seat(game).score)


def test_a_card_asks_before_it_tells(visitor, played):
    page = visitor.post(played.get_absolute_url(), follow=True).text
    asked, told = page.partition('class="card prose quiz')[2].split("Vis svaret")[:2]
    assert all(each in asked for each in ("Kan du finde", "<svg", "Prøv igen herfra"))
    assert ("sekskant" in asked, "sekskant" in told) == (False, True)
