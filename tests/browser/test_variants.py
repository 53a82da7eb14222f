"""Choosing a length and rules in a real browser."""

import pytest
from playwright.sync_api import expect

from games.engine import Rules
from games.models import Game
from games.models.game import Variant


def test_the_folded_choices_leave_room_for_every_way_to_play(visit):
    page = visit(size=(360, 640)).page
    expect(page.get_by_text("Standard, til 200 point")).to_be_visible()
    for selector in (".setup .primary", "nav.tiles", ".row.gold"):
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("scripts", [True, False])
def test_own_rules_unfold_and_start_a_match(visit, scripts):
    page = visit(java_script_enabled=scripts).page
    page.get_by_text("Standard, til 200 point").click()
    draws = page.get_by_label("Når du ikke kan lægge")
    expect(draws).to_be_hidden()
    page.get_by_role("radio", name="Én runde").check()
    page.get_by_role("radio", name="Egne regler").check()
    expect(page.locator(".variant summary")).to_have_accessible_name(
        "Regler og længde: Egne regler, én runde"
    )
    draws.select_option(label="Træk kun én brik")
    page.get_by_role("button", name="Spil", exact=True).click()
    expect(page.locator("#screen")).to_be_visible()
    assert Game.objects.get().variant == Variant(None, Rules(draws=1))
