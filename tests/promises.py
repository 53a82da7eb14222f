"""Checks of what docs/people.md promises, for a walk through the site to make after each step."""

from collections import Counter
from contextlib import contextmanager

from django.apps import apps
from django.db import transaction
from django.utils import timezone

from daily.families import standings
from daily.models import Attempt
from games.engine.tiles import members
from games.models import Family, Game, Player, Seat, Transfer, WeekResult
from games.people.middleware import DEVICE_COOKIE, SIGN_IN_COOKIES
from games.words.terms import tile_name
from tests.accounts.helpers import people_on
from tests.forms import controls, parsed
from tests.saved import Visitor, text_of
from tests.tables.helpers import hand_in

NAMES = ("Mormor", "Emma", "Holger", "Grete", "Sofie", "Ida")
# The pages that list people, each with its lists.
LISTS = {
    "/familien/": (".race", ".kinfolk .faces", "#last-week", ".company"),
    "/dagens-runde/": (".boards", ".bubbles"),
    "/hvem/": (".people-here",),
    "/": (".kinfolk:first-child .faces",),
    "/pointblok/": (),
    "/konto/data/": (),
}
BOOKKEEPING = {"RateCount", "Receipt", "Device"}  # a visit is counted, and its day noted

steps_taken = Counter()


@contextmanager
def undone():
    """Looking must not keep a device alive, or a test of expiry could never fail."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def everything_stored():
    ours = (m for m in apps.get_models() if m._meta.app_label in ("games", "daily", "accounts"))
    return {
        m: list(m._base_manager.order_by("pk").values())
        for m in ours
        if m.__name__ not in BOOKKEEPING
    }


class Browser(Visitor):
    """It knows whom it must not lose, and whose account it may open."""

    def __init__(self):
        super().__init__()
        self.keeps, self.may_open, self.late_cookies = set(), set(), []
        self.last_used = timezone.localdate()

    def token(self):
        return self.cookies[DEVICE_COOKIE].value if DEVICE_COOKIE in self.cookies else id(self)

    def sign_ins(self):
        named = {name: each.value for name, each in self.cookies.items()}
        return {name for name, value in named.items() if name.startswith(SIGN_IN_COOKIES) and value}

    def people(self):
        with undone():
            return people_on(self.twin())

    def press_if_there(self, page, label, **typed):
        return self.press(page, label, **typed) if controls(page, label) else None


class Promises:
    def __init__(self):
        super().__init__()
        self.browsers = [Browser() for _ in range(3)]
        # What has been announced. Seats are by id, and weeks by their family and Monday.
        self.dealt_to, self.scores, self.results, self.weeks = {}, {}, {}, {}
        self.helped_at = {}

    def keep_track(self):
        """A browser never loses a person, and never gains an account that it did not sign in to."""
        for browser in self.browsers:
            people = browser.people()
            assert browser.keeps <= {each.pk for each in people}
            assert {each.pk for each in people if each.user_id} <= browser.may_open
            browser.keeps = {each.pk for each in people}
            browser.may_open |= browser.keeps

    def nothing_announced_has_changed(self):
        dealt = Seat.objects.exclude(game__status__in=["open", "withdrawn"]).exclude(player=None)
        for seat, player in dealt.values_list("pk", "player"):
            assert self.dealt_to.setdefault(seat, player) == player
        ended = dealt.filter(game__status="finished").values_list("pk", "score", "margin")
        scores = {seat: tuple(result) for seat, *result in ended}
        attempts = Attempt.objects.select_related("seat__game")
        results = {each.pk: each.medal for each in attempts if each.is_counted}
        weeks = {}
        for family in Family.objects.values_list("pk", flat=True):
            unstored = standings.unstored_weeks(family, standings.first_open_monday())
            for line in [*WeekResult.objects.filter(place__family=family), *unstored]:
                if line.won and line.monday < standings.first_open_monday():
                    weeks.setdefault((family, line.monday), (line.points, set()))[1].add(
                        line.place_id
                    )
        # A family goes with its last member, and its weeks with it.
        living = set(Family.objects.values_list("pk", flat=True))
        announced = {key: week for key, week in self.weeks.items() if key[0] in living}
        for before, now in ((self.scores, scores), (self.results, results), (announced, weeks)):
            assert {key: now.get(key) for key in before} == before
        steps_taken["crowns"] += len(weeks.keys() - announced.keys())
        self.scores, self.results, self.weeks = scores, results, weeks

    def no_other_hand_is_seen(self, browser):
        here = {each.pk for each in people_on(browser)}
        for game in Game.objects.together().filter(status="playing"):
            hands = [
                sorted(map(tile_name, members(each)))
                for each in game.current_round().position.hands
            ]
            own = [hands[seat.index] for seat in game.people if self.dealt_to[seat.pk] in here]
            for index in range(len(hands)) if game.is_on_one_device else [0]:
                seen = sorted(hand_in(browser.look(game, version=game.version, hand=index)))
                assert not seen or seen in own

    def pages_show_only_whom_they_may(self, browser):
        """Each list has a name once, each form says whose it is, and looking changes nothing."""
        before, asked = everything_stored(), browser.get("/hvem/nu/").wsgi_request
        kin = Player.objects.filter(memberships__family__members__player=asked.player)
        met = (
            Seat.objects.filter(game__in=Game.objects.ever_of(asked.player)) if asked.player else []
        )
        known = {
            "Ida",
            *(each.name for each in [*asked.people, *(kin if asked.player else []), *met]),
        }
        for path, lists in LISTS.items():
            page = browser.get(path)
            assert {name for name in NAMES if name in text_of(page)} <= known, path
            document = parsed(page)
            for each in lists:
                listed = [name.get_text() for name in document.select(f"{each} bdi")]
                assert len(listed) == len(set(listed))
                assert each == ".people-here" or "Ida" not in listed
            for form in document.select("form[method=post]"):
                assert form.select_one("[name=player]")["value"] == browser.drawn_for
        self.rounds_are_seen_only_in_the_family_and_after_ones_own(browser, asked.player)
        links = [each.link for each in Family.objects.all()]
        links += [f"/flyt/{each.token}/" for each in Transfer.objects.all()]
        links += [f"/invitation/{each.token}/" for each in Game.objects.filter(status="open")]
        for link in links:
            browser.get(link)
        assert everything_stored() == before

    def rounds_are_seen_only_in_the_family_and_after_ones_own(self, browser, viewer):
        today = timezone.localdate()
        kin = set(Player.objects.filter(memberships__family__members__player=viewer or 0))
        own = Attempt.objects.filter(player=viewer, day=today, practice=False)
        has_finished = own.exclude(seat__margin=None).exists()
        for other in Player.objects.filter(attempts__day=today).distinct():
            page = browser.get(f"/dagens-runde/{today}/hos/{other.pk}/")
            assert (page.status_code == 404) == (other not in kin)
            has_table = 'class="tile' in page.text
            assert has_finished or not (has_table or 'class="mosaic' in page.text)
            steps_taken["boards"] += has_table
