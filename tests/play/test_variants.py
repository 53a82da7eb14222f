"""Choosing a length and rules, and what follows from the choice."""

import pytest

from games.engine import Rules
from games.engine.records import from_record
from games.engine.rules import PRESETS
from games.models import Game, Player
from games.models.game import USUAL, Variant
from games.variants import RULE_CHOICES
from games.words.house_rules import differences
from games.words.notices import Notice
from stats.figures import figures
from stats.shelf import shelf_of
from tests.forms import USUAL_MATCH
from tests.positions import can_go_out, can_place, find, mellem_move
from tests.saved import own_seat, text_of
from tests.tables.helpers import by_link, game_at, invite

CHILDREN = PRESETS["children"]
FOR_CHILDREN = {"rules": "children", "length": "200"}
OWN = {
    **dict.fromkeys(RULE_CHOICES, "usual"),
    "rules": "own",
    "length": "round",
    "own_hand": "6",
    "own_draws": "unlimited",
}


def start(visitor, **form):
    return visitor.post(
        "/spil/ny/", {**USUAL_MATCH, "opponents": 1, "level": "let", **form}, follow=True
    )


def won(visitor, **match):
    current = find(can_go_out, carried=[900, 0], **match)
    game = visitor.seated_at(current)
    return game, visitor.act(game, mellem_move(current))


def test_a_match_is_played_downloaded_and_exported_by_its_rules(visitor):
    start(visitor, **FOR_CHILDREN)
    game = Game.objects.get()
    visitor.finish_match(game)
    record = visitor.get(f"/spil/{game.pk}/hent/").json()
    match = from_record(record)
    assert (record["format"], match.target, match.rules) == ("trekantdomino/2", 200, CHILDREN)
    assert match.totals[0] == own_seat(game).score
    assert visitor.get(f"/spil/{game.pk}/gennemgang/1/").status_code == 200
    exported = visitor.get("/konto/data/").json()
    for part in (exported["settings"], exported["games"][0]):
        assert (part["target"], part["rules"]) == (200, CHILDREN.as_json())


def test_the_choice_is_remembered_but_does_not_bind_the_daily_round(visitor, clock):
    start(visitor, **OWN)
    game = Game.objects.get()
    assert game.variant == Variant(None, Rules(hand=6, draws=None))
    for page in (visitor.look(game, show="new_match"), visitor.get("/sammen/")):
        assert "Egne regler, én runde" in text_of(page)
        assert 'value="unlimited" selected' in page.text
    daily = visitor.start_daily()
    assert daily.variant == Variant(None)
    assert "in-force" not in visitor.look(daily, show="settings").text
    start(visitor, giving_up=game.pk)
    assert Game.objects.latest("pk").variant == USUAL


@pytest.mark.parametrize("bad", [{"length": "9"}, {"rules": "x"}, {**OWN, "own_hand": "3"}])
def test_an_unknown_choice_is_explained_and_starts_nothing(visitor, bad):
    assert Notice.BAD_VARIANT.value in start(visitor, **bad).text
    assert (
        Notice.BAD_VARIANT.value
        in visitor.post("/sammen/", {**USUAL_MATCH, "name": "Bo", **bad}).text
    )
    assert not Game.objects.exists()


def test_a_refused_table_keeps_what_was_chosen(visitor):
    assert "Børneregler, til 200 point" in visitor.post("/sammen/", FOR_CHILDREN).text


def test_omkamp_keeps_the_match_and_not_the_latest_choice(visitor):
    game, _ = won(visitor, target=200, rules=Rules(hand=7, opening_bonus=False))
    visitor.press(visitor.get(game.get_absolute_url()), "Prøv Svær")
    following = Game.objects.exclude(pk=game.pk).get()
    assert (following.variant, following.seat_list[1].level) == (game.variant, "svaer")


def test_invitation_lobby_and_menu_say_what_differs(visitor, stranger):
    game, link = invite(visitor, **FOR_CHILDREN)
    pages = [visitor.read(game.get_absolute_url()), stranger.read(link)]
    stranger.post(link, {"name": "Emma"})
    pages.append(stranger.look(game, show="settings").text)
    for page in pages:
        assert "I spiller til 200 point." in page
        assert "Hver spiller får 5 brikker." in page
    game.refresh_from_db()
    assert len(game.current_round().deal.hands[0]) == 5


def test_one_device_takes_the_rules_and_the_usual_table_says_nothing(visitor):
    here = {"name": "Bo", "name2": "Ib", "here": "1"}
    assert game_at(visitor.post("/sammen/", here | FOR_CHILDREN)).current_round().rules == CHILDREN
    usual = game_at(visitor.post("/sammen/", here | USUAL_MATCH))
    assert usual.variant == USUAL
    assert "in-force" not in visitor.look(usual, show="settings").text


def test_a_single_round_is_called_a_round_and_omkamp_keeps_it(db):
    current = find(can_go_out, target=None, rules=CHILDREN)
    game, mormor, _ = by_link(current)
    result = mormor.act(game, mellem_move(current)).text
    assert "1–0 i sejre" in result
    for page in (result, mormor.read("/spil/")):
        assert "vandt runden" in page
    mormor.act(game, "rematch")
    assert game.rematch.variant == Variant(None, CHILDREN)


@pytest.mark.parametrize("stored", ["{", '{"draws": 9}', "[]"])
def test_damaged_rules_are_a_damaged_game(visitor, stranger, stored):
    visitor.seated_at(find(can_place))
    lobby, link = invite(visitor)
    Game.objects.update(house_rules=stored)
    Player.objects.update(house_rules=stored)
    assert Notice.DAMAGED.value in visitor.read("/")
    assert Notice.DAMAGED_TABLE.value in stranger.post(link, {"name": "Emma"}).text
    assert "kan desværre ikke åbnes" in visitor.read("/spil/")
    assert "I gang" in visitor.read("/statistik/")
    assert visitor.get("/konto/data/").json()["games"][0]["damaged"]
    visitor.act(lobby, "leave")
    assert lobby.status == Game.Status.WITHDRAWN


def test_statistik_keeps_records_apart_and_grows_only_when_it_must(visitor):
    usual, _ = won(visitor)
    before, records = figures(visitor.player), shelf_of(visitor.player)["records"]
    assert "Andre regler" not in visitor.read("/statistik/")
    rich, _ = won(visitor, rules=Rules(going_out=200, bridge=200))
    after = figures(visitor.player)
    assert own_seat(rich).score > own_seat(usual).score == records[0].record.points
    assert shelf_of(visitor.player)["records"] == records
    assert after["by_setup"] == before["by_setup"]
    assert [each.best_match.points for each in after["variants"]] == [own_seat(rich).score]
    assert "Egne regler, til 400 point: vundet 1 af 1" in visitor.read("/statistik/")


def test_a_drawn_round_is_not_listed_as_lost(visitor):
    game = visitor.seated_at(find(can_place, target=None), status="finished")
    game.seats.update(score=80, margin=0)
    assert "Uafgjort. Du fik 80 point" in visitor.read("/statistik/")


def test_the_page_about_variants_states_every_preset(visitor):
    page = visitor.read("/varianter/")
    assert all(line in page for rules in PRESETS.values() for line in differences(rules))
    assert "i alt 8 point" in page
    assert "det giver 14" in page
