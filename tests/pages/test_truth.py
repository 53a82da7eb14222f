"""The pages say what the engine does."""

import re

import pytest
from django.conf import settings

from games.engine import STANDARD, End, IllegalMove
from games.engine.grid import corners, neighbours, rings
from games.engine.rules import PLAYER_COUNTS
from games.engine.tiles import ROTATIONS
from games.people.middleware import DEVICE_COOKIE, FORMS_COOKIE, SIGN_IN_COOKIES
from games.shortcuts import NoticeStorage
from games.study.exercises import placement, staged
from games.tables.point_of_view import LONG_SILENCE
from tests.saved import Visitor
from trekant.pages.diagrams import BLOCKED_ROUND, DIAGRAMS, DRILLS, Diagram
from trekant.pages.facts import FACTS, advice_facts, storage_facts


@pytest.mark.parametrize(
    ("name", "stated", "hexagons", "bridge"),
    [
        ("edge", "8 point", 0, False),
        ("bridge", "8 + 40 = 48 point", 0, True),
        ("hexagon", "6 + 50 = 56 point", 1, False),
        ("two_hexagons", "10 + 100 = 110 point", 2, False),
        ("fifth", "56 point", 1, False),
        ("ring", "", 1, False),
        ("row", "5 point", 0, False),
        ("free_tip", "kun 10 point", 0, False),
        ("two_edges", "kun 4 point", 0, False),
    ],
)
def test_a_diagram_plays_through_and_scores_what_it_states(name, stated, hexagons, bridge):
    diagram = DIAGRAMS[name]
    bonus = staged(f"{diagram.table} {diagram.move}").events[-1].bonus
    assert (bonus.hexagons, bonus.bridge) == (hexagons, bridge)
    assert stated in " ".join(diagram.caption.split())
    assert 'aria-label="På bordet ligger' in diagram.drawing


def test_the_refused_diagrams_fail_for_the_reasons_they_give():
    mirror, tip = placement(DIAGRAMS["mirror"].move), placement(DIAGRAMS["tip"].move)
    assert mirror.numbers not in ROTATIONS[mirror.tile]
    assert staged(DIAGRAMS["mirror"].table).table.demand(mirror.cell)[::2] == mirror.numbers[::2]
    assert tip.numbers in ROTATIONS[tip.tile]
    assert (tip.numbers, staged(DIAGRAMS["tip"].table).table.demand(tip.cell)) == (
        (5, 1, 3),
        (5, 1, 2),
    )


def test_the_crossed_diagram_is_a_real_tile_with_the_right_numbers_swapped():
    move = placement(DIAGRAMS["crossed"].move)
    assert move.numbers in ROTATIONS[move.tile]
    assert staged(DIAGRAMS["crossed"].table).table.demand(move.cell)[::2] == move.numbers[::-2]


@pytest.mark.parametrize(
    ("name", "edges", "touches"),
    [("bridge", 1, True), ("tip", 1, True), ("free_tip", 1, False), ("two_edges", 2, None)],
)
def test_a_diagram_about_bridges_has_the_edges_and_the_tip_that_it_states(name, edges, touches):
    diagram = DIAGRAMS[name]
    table, cell = staged(diagram.table).table, placement(diagram.move).cell
    opposite = tuple(corner for corner, each in enumerate(neighbours(cell)) if each in table.tiles)
    assert len(opposite) == edges
    if edges == 1:
        assert diagram.marked == opposite
        assert (corners(cell)[opposite[0]] in table.numbers) == touches


@pytest.mark.parametrize("name", ["hexagon", "two_hexagons"])
def test_a_diagram_marks_the_middle_of_each_hexagon(name):
    diagram = DIAGRAMS[name]
    taken, cell = staged(diagram.table).table.tiles.keys(), placement(diagram.move).cell
    assert diagram.marked == tuple(each for each, ring in enumerate(rings(cell)) if taken >= ring)


@pytest.mark.parametrize(
    ("table", "move"),
    [("235@0,0", "555@1,0"), ("235@0,0 555@1,0", "555@2,0"), ("253@0,0", "225@1,0")],
)
def test_an_illegal_diagram_cannot_be_made(table, move):
    with pytest.raises(IllegalMove):
        Diagram(table, move, "")


def test_the_worked_examples():
    assert (BLOCKED_ROUND.end, BLOCKED_ROUND.position.pool_size) == (End.BLOCKED, 0)
    assert (FACTS["blocked_sums"], FACTS["blocked_gain"]) == ([6, 9, 11], 8)
    assert (FACTS["worst_turn"], FACTS["two_draws_and_pass"], FACTS["fives_opening"]) == (
        25,
        20,
        25,
    )


def test_no_template_spells_out_a_point_value():
    for path in (settings.ASSETS / "templates/pages").glob("*.html"):
        assert not re.findall(r"\d+\s+point|får \d+\s+brikker", path.read_text()), path


@pytest.mark.parametrize(("name", "facts"), [("rules", FACTS), ("stored", storage_facts())])
def test_every_fact_that_a_template_asks_for_exists(name, facts):
    text = "".join(path.read_text() for path in (settings.ASSETS / "templates").rglob("*.html"))
    assert set(re.findall(rf"(?:\{{\{{ |with \w+=){name}\.(\w+)", text)) == set(facts)


def test_the_long_silence_is_stated_as_the_tables_keep_it(client):
    assert f"spiller i {LONG_SILENCE.days} dage" in client.read("/spoergsmaal/")


def test_regler_gives_the_engines_hand_for_every_number_of_players(client):
    sentence = re.search(r"To spillere får .*?\.", client.read("/regler/"))[0]
    counts = {"to": 2, "tre": 3, "fire": 4, "fem": 5, "seks": 6}
    stated = {
        counts[word]: int(size)
        for who, size in re.findall(r"([a-z ]+) får (\d)", sentence.lower())
        for word in who.split()
        if word in counts
    }
    assert stated == {players: STANDARD.hand_size(players) for players in PLAYER_COUNTS}


def test_only_regler_states_the_usual_hand():
    templates = (settings.ASSETS / "templates/pages").glob("*.html")
    assert [path.name for path in templates if "rules.hand_" in path.read_text()] == [
        "rulebook.html"
    ]


def test_strategi_gives_only_advice_that_beats_chance_and_the_best_first(client):
    shown = re.findall(r"Vinder (\d+) af 100", client.read("/strategi/"))
    measured = advice_facts()
    margin = 1.96 * 50 / measured.pop("matches") ** 0.5
    assert [int(each) for each in shown] == sorted(measured.values(), reverse=True)
    assert min(measured.values()) > 50 + margin


def test_privatliv_names_every_cookie(client):
    named = set(re.findall(r"<dt><code>(\w+)…?</code>", client.get("/privatliv/").text))
    djangos = {settings.CSRF_COOKIE_NAME}
    assert named == {
        DEVICE_COOKIE,
        SIGN_IN_COOKIES,
        FORMS_COOKIE,
        NoticeStorage.cookie_name,
        *djangos,
    }


def test_privatliv_names_who_is_responsible_as_text(client, settings):
    settings.OPERATOR, settings.CONTACT = "<b>Brik</b> & Bro", "<i>Skriv til klub@example.dk"
    page = client.get("/privatliv/").text
    assert "Dataansvarlig: &lt;b&gt;Brik&lt;/b&gt; &amp; Bro" in page
    assert '&lt;i&gt;Skriv til <a href="mailto:klub@example.dk">' in page
    assert all(words in page for words in ("artikel 6", "indsigt", "datatilsynet.dk"))


def test_the_questions_show_all_56_tiles(client):
    assert len(set(re.findall(r'aria-label="(\d-\d-\d)"', client.get("/spoergsmaal/").text))) == 56


@pytest.mark.parametrize("exercise", DRILLS, ids=lambda each: each.slug)
def test_every_exercise_can_be_solved_and_stores_nothing(exercise):
    view = staged(exercise.table, exercise.tiles)
    best = max(view.placements(), key=view.points)
    path = f"/oevelser/{exercise.slug}/?action="
    assert Visitor().read(path + str(best)).count("Flot!") == 1
    assert "Flot!" not in Visitor().read(path + "<b>")


def test_the_mirror_exercise_explains_and_a_missed_bonus_asks_for_another_try():
    path = "/oevelser/"
    assert "passer kun spejlvendt" in Visitor().read(path + "spejlvendt/?choice=234")
    for exercise in DRILLS[2:]:
        view = staged(exercise.table, exercise.tiles)
        worst = min(view.placements(), key=view.points)
        assert "Prøv igen" in Visitor().read(f"{path}{exercise.slug}/?action={worst}")
