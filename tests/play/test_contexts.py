"""No template has a way to a hidden tile."""

from types import SimpleNamespace

import pytest

from games.play.selection import SheetName
from tests.accounts.helpers import sign_up
from tests.contexts import reachable, ways_to_a_deal
from tests.positions import can_place, find, finished, mellem_move


def test_the_search_finds_a_deal_however_it_is_tucked_away():
    class Holder:
        def rounds(self):
            return [{"latest": finished()}]

    response = SimpleNamespace(context={"screen": (1, Holder())})
    assert ways_to_a_deal(response) == ["screen.1.rounds.0.latest"]


@pytest.mark.parametrize("has_account", [False, True])
def test_no_pages_context_leads_to_a_deal(visitor, has_account):
    old = visitor.having_played(finished(target=None))
    review = old.rounds.get().get_absolute_url()
    current = find(can_place)
    game = visitor.seated_at(current)
    visitor.start_daily()
    if has_account:
        sign_up(visitor)

    paths = ["/", "/dagens-runde/", "/statistik/", "/statistik/arkiv/", "/konto/", "/konto/slet/"]
    paths += ["/regler/", old.get_absolute_url(), game.get_absolute_url(), review]
    responses = [visitor.get(path) for path in paths]
    responses += [visitor.get(game.get_absolute_url(), {"show": name}) for name in SheetName]
    for action in ("tip", mellem_move(current)):
        responses.append(visitor.get(visitor.act(game, action, htmx=False).url))
    responses.append(visitor.post(review, follow=True))
    for response in responses:
        assert response.status_code == 200
        assert ways_to_a_deal(response) == []
        texts = [value for _, value in reachable(response.context) if isinstance(value, str)]
        assert not any(game.deal[-15:] in text or game.bot_seed == text for text in texts)
