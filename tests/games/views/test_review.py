import re

import pytest
from django.db import connection

from games.bots import judging
from games.engine.records import from_record
from games.study.reviews import Review
from tests.positions import can_place, find, finished, passing_up_a_hexagon
from tests.saved import HTMX, Visitor, own_seat


@pytest.fixture
def played(visitor):
    return visitor.having_played(passing_up_a_hexagon()).rounds.get()


def test_a_review_shows_its_progress_is_computed_once_and_teaches(visitor, played, monkeypatch):
    url, judged, judge = played.get_absolute_url(), [], judging.judge
    monkeypatch.setattr(judging, "judge", lambda each: judged.append(each) or judge(each))
    assert url in visitor.look(played.game).text
    assert url in visitor.get("/statistik/").text

    assert '<progress value="0"' in visitor.get(url).text
    assert '<progress value="3"' in visitor.post(url, headers=HTMX).text
    for _ in range(2):
        assert visitor.post(url).url == url
    page = visitor.get(url)
    assert [each.move_index for each in judged] == [
        d.move_index for d in Review(played.seats.get()).decisions
    ]
    assert 1 <= len(re.findall(r"cirka \d+ point", page.text)) <= 3
    assert "Det lukker en sekskant" in page.text
    assert 'content="noindex"' in page.text


@pytest.mark.django_db(transaction=True)
def test_no_transaction_is_open_while_it_thinks(visitor, played, monkeypatch):
    inside = []
    monkeypatch.setattr(judging, "judge", lambda each: inside.append(connection.in_atomic_block))
    visitor.post(played.get_absolute_url())
    assert set(inside) == {False}
    assert "Godt spillet" in visitor.get(played.get_absolute_url()).text


def test_two_tabs_store_each_mistake_once(played):
    one, other = Review(played.seats.get()), Review(played.seats.get())
    one.advance(99)
    other.advance(99)
    assert other.stored.mistakes == one.stored.mistakes != []


def test_every_step_shows_all_hands(visitor, played, monkeypatch):
    monkeypatch.setattr(judging, "judge", lambda each: None)
    url, ended = played.get_absolute_url(), played.replay()
    visitor.post(url)
    for asked, step in [(0, 0), (9, 9), (len(ended.moves), len(ended.moves)), ("-1", 1), ("x", 1)]:
        page = visitor.get(url, {"traek": asked}).text
        held = sum(map(int.bit_count, ended.after(step).position.hands))
        assert page.count('class="loose"') == held
        assert f"efter {step} af {len(ended.moves)} træk" in page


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
