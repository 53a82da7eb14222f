"""A score pad as a browser test handles it."""

import re

from playwright.sync_api import expect

from tests.pad.helpers import NAMES

IS_KEPT = (
    "() => !document.documentElement.matches('.must-stay') && !!navigator.serviceWorker.controller"
)


class PadPage:
    def __init__(self, page, scripted=True):
        self.page, self.scripted = page, scripted
        self.status, self.notice = page.locator("#unsaved"), page.locator("#notice")
        self.heading, self.hint = page.locator("#tur"), page.locator(".hint span")
        self.typed = page.locator(".typed")
        self.scores = page.get_by_role("list", name="Stillingen")

    @classmethod
    def start(cls, table, players=3, length="200"):
        """Start a pad from the page that does so."""
        pad = cls(table.page, table.scripted)
        for number, name in enumerate(NAMES[:players], 1):
            pad.page.get_by_label(f"Spiller {number}").fill(name)
        pad.page.locator(".variant summary").click()
        pad.page.locator(f'[name=length][value="{length}"]').check()
        with pad.page.expect_navigation():
            pad.button("Start").click()
        return pad

    def button(self, name):
        if name in ("Pas", "Træk"):  # These go on with their price.
            name = re.compile(f"^{name} −?\\d")
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *controls):
        """By keyboard, since a finger that quick would be taken for a double tap."""
        for each in controls:
            control = self.button(each) if isinstance(each, str) else each
            expect(control).not_to_have_attribute("disabled", "")
            if self.scripted:
                control.press("Enter")
            else:
                with self.page.expect_navigation():
                    control.press("Enter")

    def scorer(self, name):
        return self.scores.get_by_role("button", name=name)

    def line(self, text):
        return self.page.get_by_role("link", name=text)

    def totals(self):
        """Read each name's total off the list that is on show."""
        names, totals = (self.scores.locator(each).all_inner_texts() for each in ("b", "strong"))
        return {n: int(total.replace("−", "-")) for n, total in zip(names, totals, strict=True)}

    def has_totals(self, *totals):
        shown = [str(each).replace("-", "−") for each in totals]
        expect(self.scores.locator("strong")).to_have_text(shown)

    def end_round(self, out, *hands):
        """Each hand is its tiles' digits, or a number for its sum."""
        self.press("Afslut runden", out)
        for place, hand in enumerate(hands, 1):
            if isinstance(hand, int):
                self.press("Tast summen i stedet")
            self.press(*str(hand), "Næste" if place < len(hands) else "Regn ud")

    def name(self, name):
        self.page.get_by_label("Navn", exact=True).fill(name)
        self.press("Gem")

    def wait_until_kept(self):
        self.page.wait_for_function(IS_KEPT)

    def wait_until_saved(self):
        self.page.wait_for_function("() => !Object.keys(localStorage).join().includes('-taps')")
