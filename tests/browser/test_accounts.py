from playwright.sync_api import expect

from tests.accounts.helpers import PASSWORD
from tests.browser.wary import IS_HIT_AT


def test_a_second_tap_on_opret_konto_cannot_put_the_recovery_code_away(visit):
    table = visit(path="/konto/opret/")
    table.page.get_by_label("Brugernavn").fill("Åse")
    table.page.get_by_label("Adgangskode", exact=True).fill(PASSWORD)
    table.page.add_init_script(
        'addEventListener("animationstart", ({ target }) => target.getAnimations()[0].pause())'
    )
    table.button("Opret konto").click()
    button = table.button("Jeg har skrevet den ned")
    assert [button.evaluate(IS_HIT_AT, time) for time in (400, 1500)] == [False, True]
    button.click()
    expect(table.page.locator(".code")).to_have_count(0)
