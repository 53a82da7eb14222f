"""Regler: its addresses, the boxes, and what differs at a table."""

import re
from dataclasses import fields
from html import unescape
from itertools import product
from urllib.parse import parse_qsl

import pytest

from games.engine import STANDARD, Rules
from games.engine.rules import PRESETS
from games.variants import LENGTHS, OWN, RULE_CHOICES, in_force, variant_from
from tests.forms import parsed
from tests.saved import Visitor
from trekant.pages.contents import FAQ, RULEBOOK


def rule_in(page, anchor):
    return re.search(
        rf'<section class="card prose rule" id="{anchor}">.*?</section>', page, re.DOTALL
    )[0]


def test_each_rule_shows_an_address_that_people_may_have_sent(client):
    page = client.get("/regler/").text
    sent = """brikkerne start laeg spids spejlvendt traek frivilligt tom-pulje bro sekskant
        to-sekskanter slut laast vinder point andre-udgaver"""
    for anchor in sent.split():
        assert f">http://testserver/regler/#{anchor}<" in rule_in(page, anchor)


def test_triominos_and_a_picture_come_before_any_table(client):
    page = client.get("/regler/").text
    assert "Triominos" in re.search("<title>(.*)</title>", page)[1]
    opening = page[page.index("<main") : page.index("<h2")]
    assert all(
        each in opening for each in ('class="scene"', "Triominos", "Goliath", "#andre-udgaver")
    )
    assert "Triominos" in client.get("/varianter/").text


def test_the_boxes_agree_with_us_and_each_other_where_the_page_says_so():
    ours, american, european = (PRESETS[key] for key in ("standard", "american", "european"))
    assert (american.opening_bonus, european.opening_bonus) == (ours.opening_bonus, False)
    assert (american.draws, european.draws) == (None, ours.draws)
    assert (european.draw_cost, european.pass_cost) == (ours.draw_cost, ours.pass_cost)
    assert european.empty_pass_cost == 0
    assert american.blocked == european.blocked != ours.blocked


@pytest.mark.parametrize(
    ("key", "name"),
    [("american", "amerikanske"), ("european", "europæiske"), ("children", "børneregler")],
)
def test_a_rule_and_its_question_name_each_edition_that_differs(client, key, name):
    rules, questions = parsed(client.get("/regler/")), parsed(client.get("/spoergsmaal/"))
    differing = {
        rule.anchor
        for rule in RULEBOOK
        if rule.anchor != "sekskant" and rule.exceptions(STANDARD.usual_target, PRESETS[key])
    }
    assert PRESETS[key].hexagons[0] == STANDARD.hexagons[0]
    assert differing
    notes = [rules.select_one(f"#{anchor} .editions") for anchor in differing]
    notes += [questions.select_one(f"#{q.anchor} .editions") for q in FAQ if q.about in differing]
    assert all(name in note.text for note in notes)


def test_every_house_rule_is_shown_at_some_rule_besides_the_table_of_points():
    changed = {key for rule in RULEBOOK if rule.anchor != "point" for key in rule.changed_by}
    assert changed == {"target", *(each.name for each in fields(Rules))}


def test_a_games_link_says_what_differs_at_that_table(visitor, django_assert_num_queries):
    form = {"name": "Bo", "name2": "Ib", "here": "1", "rules": "children", "length": "200"}
    page = visitor.post("/sammen/", form, follow=True).text
    (link,) = {unescape(each) for each in re.findall(r'href="(/regler/[^"]*)"', page)}
    with django_assert_num_queries(0):
        response = visitor.get(link)
    assert not response.cookies
    assert "public" in response["Cache-Control"]
    assert "Cookie" not in response["Vary"]

    page = unescape(response.text)
    assert "Børneregler" in page[: page.index("<h2")]
    assert "Hver spiller får 5 brikker." in rule_in(page, "brikkerne")
    assert "trækker du højst én brik. Der er ingen minuspoint" in rule_in(page, "traek")
    assert "I spiller til 200 point." in rule_in(page, "vinder")
    assert "Ved jeres bord" not in rule_in(page, "bro")
    assert f"{link}#traek" in rule_in(page, "traek")


def test_the_link_carries_every_variant_that_setup_offers():
    own = product(*(choice.answers for choice in RULE_CHOICES.values()))
    rule_sets = [{"rules": key} for key in PRESETS]
    rule_sets += [{"rules": OWN, **dict(zip(RULE_CHOICES, each, strict=True))} for each in own]
    for rules, length in product(rule_sets, LENGTHS):
        variant = variant_from({**rules, "length": length})
        if table := in_force(variant):
            assert variant_from(dict(parse_qsl(table.query[1:]))) == variant


@pytest.mark.parametrize("query", ["rules=<b>", "rules=children&length=20", "own_draws=%00"])
def test_a_broken_link_says_so_and_shows_the_standard_rules(query):
    page = Visitor().read(f"/regler/?{query}")
    assert "Linket er gået i stykker" in page
    assert "Ved jeres bord" not in page


def test_what_a_chat_app_adds_to_a_link_changes_nothing(client):
    assert client.get("/regler/?fbclid=abc").text == client.get("/regler/").text
