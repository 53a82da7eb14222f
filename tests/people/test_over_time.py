"""Browsers do whatever people do, in any order, and the promises in docs/people.md go on holding.

This command makes a long run:

    .venv/bin/pytest tests/people/test_over_time.py --hypothesis-profile long -s
"""

import re
from copy import deepcopy
from datetime import timedelta
from io import StringIO
from unittest.mock import patch

import pytest
from django.core.management import call_command
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from daily import reminders
from daily.families import standings
from daily.models import Attempt, Reminder
from games.models import Device, Family, Game, Membership, Player
from games.models.queries import load_game
from games.people.players import KEPT_FOR
from games.people.searches import Searches
from games.tables import turns
from games.tables.actions import Play
from games.tables.point_of_view import PointOfView
from tests.accounts.helpers import PASSWORD
from tests.forms import USUAL_MATCH, controls, parsed
from tests.positions import mellem_move
from tests.promises import NAMES, Browser, Promises, everything_stored, steps_taken, undone

MOST_BROWSERS = 5
ONE_ROUND = {**USUAL_MATCH, "length": "round"}
picks, names = st.integers(0, 59), st.sampled_from(NAMES)


def one_of(things, pick):
    things = list(things)
    return things[pick % len(things)] if things else None


class Site(Promises, RuleBasedStateMachine):
    def __init__(self, clock):
        super().__init__()
        self.clock, self.example = clock, undone()
        self.example.__enter__()
        clock("2026-06-13 12:00")  # a Saturday, so that a week soon ends
        self.acting, self.backup = self.browsers[0], None

    def teardown(self):
        self.example.__exit__(None, None, None)
        steps_taken["walks"] += 1

    def use(self, pick):
        """Open the front page a minute later, and return the browser and who is playing."""
        self.clock(str(timezone.now() + timedelta(minutes=1)))
        browser = self.acting = one_of(self.browsers, pick)
        browser.last_used = timezone.localdate()
        return browser, browser.get("/").wsgi_request.player

    def removed(self, person, browsers):
        for each in browsers:
            each.keeps.discard(person.pk)

    def copies_of(self, browser):
        return [each for each in self.browsers if each.token() == browser.token()]

    def others_than(self, browser):
        return [each for each in self.browsers if each is not browser]

    @initialize()
    def begin_with_a_family(self):
        self.found_a_family(0, "Mormor")
        self.open_a_familys_link(1, 0, "Emma")
        self.keep_track()
        self.play_the_day(0, tip=False, finish=True)

    # People and devices

    @rule(pick=picks, name=names)
    def add_a_person(self, pick, name):
        self.use(pick)[0].post("/hvem/", {"name": name})

    @rule(pick=picks, whom=picks)
    def switch(self, pick, whom):
        browser, _ = self.use(pick)
        if person := one_of(browser.people(), whom):
            browser.play_as(person)

    @rule(pick=picks, name=names)
    def rename(self, pick, name):
        self.use(pick)[0].post("/mig/", {"name": name})

    @rule(pick=picks, is_own=st.booleans(), joins=st.booleans())
    def sign_up(self, pick, is_own, joins):
        browser, guest = self.use(pick)
        page, is_own = browser.get("/konto/opret/"), is_own and guest is not None
        if page.status_code == 200:
            form = {"username": f"konto {timezone.now():%Y %j %H %M}", "new_password": PASSWORD}
            page = browser.press(page, "Opret konto", whose="own" if is_own else "new", **form)
            for copy in self.copies_of(browser) if is_own else ():
                if copy is not browser:  # a copy cannot be told from a planted cookie
                    copy.keeps.discard(guest.pk)
                    copy.may_open.discard(guest.pk)
            self.arrived(browser, page, joins)

    @rule(pick=picks, whose=picks, joins=st.booleans())
    def sign_in(self, pick, whose, joins):
        browser, _ = self.use(pick)
        if owner := one_of(Player.objects.exclude(user=None).order_by("pk"), whose):
            form = {"username": owner.user.display_name, "password": PASSWORD}
            self.arrived(browser, browser.post("/konto/log-ind/", form, follow=True), joins)

    @rule(pick=picks, to=picks, joins=st.booleans())
    def move(self, pick, to, joins):
        old, person = self.use(pick)
        if person:
            code = old.post("/mig/flyt/", follow=True).context["code"]
            new, _ = self.use(to)
            page = new.post("/flyt/", {"code": code}, follow=True)
            if page := new.press_if_there(page, "Det er mig"):
                self.arrived(new, page, joins)

    def arrived(self, browser, page, joins):
        owner = page.wsgi_request.player
        browser.may_open.add(owner.pk)
        if not (joins and controls(page, "Ja, saml mine spil")):
            return
        guest = Player.objects.get(pk=page.resolver_match.kwargs["player_id"])
        attempts = list(Attempt.objects.filter(player__in=[guest, owner], practice=False))
        places = set(Membership.with_vacant.values_list("pk", flat=True))
        if "Nu er dine spil samlet" not in browser.press(page, "Ja, saml mine spil").text:
            return
        self.removed(guest, self.browsers)
        self.dealt_to |= {seat: owner.pk for seat, to in self.dealt_to.items() if to == guest.pk}
        for attempt in attempts:
            if attempt.pk in self.results and self.has_an_earlier_rival(attempt, attempts):
                del self.results[attempt.pk]
        # Of two places in one family, the one that is left has the crowns of both.
        folded = places - set(Membership.with_vacant.values_list("pk", flat=True))
        own = Membership.with_vacant.filter(Q(player=owner) | Q(former_holders__player=owner))
        for (family, _), (_, winners) in self.weeks.items():
            if winners & folded:
                winners -= folded
                winners.add(own.filter(family=family).first().pk)

    def has_an_earlier_rival(self, attempt, attempts):
        """Tell whether another attempt or a tip came before this one's end, and so is the first."""
        ended = Game.objects.get(seats=attempt.pk).ended_at
        rivals = [each.pk for each in attempts if each.day == attempt.day and each != attempt]
        moments = [self.helped_at.get(each) for each in rivals]
        moments += Game.objects.filter(seats__in=rivals).values_list("ended_at", flat=True)
        return any(each and each <= ended for each in moments)

    @rule(pick=picks)
    def sign_the_others_out(self, pick):
        browser, person = self.use(pick)
        if person:
            browser.post("/mig/andre-enheder/")
            self.removed(person, self.others_than(browser))
            for each in self.others_than(browser):
                is_a_guests_copy = not person.user_id and each in self.copies_of(browser)
                assert is_a_guests_copy or person not in each.people()

    @rule(pick=picks)
    def take_off(self, pick):
        browser, person = self.use(pick)
        if person and browser.press_if_there(browser.get(f"/hvem/fjern/{person.pk}/"), "Fjern"):
            self.removed(person, self.copies_of(browser))
            assert person not in browser.people()

    @rule(pick=picks)
    def erase(self, pick):
        browser, person = self.use(pick)
        if person:
            browser.press(browser.get("/konto/slet/"), "Ja, slet det hele", password=PASSWORD)
            assert not Player.objects.filter(pk=person.pk).exists()
            self.erased({person.pk})

    def erased(self, ids):
        for each in self.browsers:
            each.keeps -= ids
        for seat in [seat for seat, player in self.dealt_to.items() if player in ids]:
            self.scores.pop(seat, None)
            self.results.pop(seat, None)

    # Families

    @rule(pick=picks, name=names)
    def found_a_family(self, pick, name):
        browser, _ = self.use(pick)
        browser.press(browser.get("/familien/"), "Opret familie", family="Hansen", name=name)

    @rule(pick=picks, which=picks, name=names)
    def open_a_familys_link(self, pick, which, name):
        browser, _ = self.use(pick)
        if family := one_of(Family.objects.order_by("pk"), which):
            page = browser.press_if_there(browser.get(family.link), "Vær med", name=name)
            if page and not browser.press_if_there(page, "Ja, men jeg har mistet den gamle"):
                browser.press_if_there(page, "Ja, det er mig")

    @rule(pick=picks, which=picks, is_taken_back=st.booleans())
    def lose_a_phone(self, pick, which, is_taken_back):
        """Take the steps of a lost phone in order, since chance seldom does."""
        browser, _ = self.use(pick)
        if place := one_of(Membership.objects.order_by("pk"), which):
            browser.post(place.family.link, {"place": place.holder.name})
            for label in ["Giv pladsen", "Tag pladsen tilbage"][: 2 if is_taken_back else 1]:
                self.all_promises_hold()
                self.answer_for_a_place(pick, label)

    @rule(pick=picks, label=st.sampled_from(["Giv pladsen", "Tag pladsen tilbage", "Nej"]))
    def answer_for_a_place(self, pick, label):
        for offset in range(len(self.browsers)):
            browser, _ = self.use(pick + offset)
            if page := browser.press_if_there(browser.get("/familien/"), label):
                steps_taken[label] += page.status_code == 200
                return

    @rule(pick=picks, label=st.sampled_from(["Forlad familien", "Fjern fra familien"]), whom=picks)
    def part(self, pick, label, whom):
        browser, _ = self.use(pick)
        page = browser.get("/familien/")
        member = one_of(re.findall(r'name="with" value="(\d+)"', page.text), whom)
        page = browser.press_if_there(page, label, member=member or "")
        if page and "Vil du fjerne" in page.text:
            browser.press(page, "Fjern fra familien")

    # Games

    @rule(pick=picks, tip=st.booleans(), finish=st.booleans())
    def play_the_day(self, pick, tip, finish):
        browser, _ = self.use(pick)
        game = browser.start_daily()
        if tip and game.seat_list[0].attempt.practice is False:
            browser.act(game, "tip")
            self.helped_at.setdefault(game.seat_list[0].pk, timezone.now())
        if finish:
            self.play_out(game.pk)

    @rule(pick=picks)
    def make_up_yesterday(self, pick):
        browser, _ = self.use(pick)
        self.play_out(browser.start_daily(timezone.localdate() - timedelta(days=1)).pk)

    @rule(pick=picks, whom=picks)
    def greet(self, pick, whom):
        browser, _ = self.use(pick)
        if face := one_of(parsed(browser.get("/familien/")).select(".faces a"), whom):
            page = browser.press_if_there(browser.get(face["href"]), "Flot!")
            steps_taken["greetings"] += bool(page and "Din hilsen er sendt" in page.text)

    @rule(pick=picks)
    def ask_for_a_reminder(self, pick):
        self.use(pick)[0].post("/dagens-runde/husk/", {"hour": timezone.localtime().hour % 16 + 6})

    @rule()
    def send_the_next_reminders(self):
        """Nobody is reminded twice in a day, or of a round that they have finished."""
        if not (first := Reminder.objects.exclude(due=None).order_by("due").first()):
            return
        self.clock(str(max(first.due, timezone.now())))
        today = timezone.localdate()
        finished = Attempt.objects.filter(day=today, practice=False).exclude(seat__margin=None)
        spared = {*Reminder.objects.filter(sent_on=today).values_list("pk", flat=True)}
        spared |= {*finished.values_list("player", flat=True)}
        with patch.object(reminders, "notify") as notify:
            reminders.send_due(first, Searches())
        assert not spared & {each.args[0] for each in notify.call_args_list}
        steps_taken["reminders"] += notify.call_count

    @rule(pick=picks, guest=picks, name=names)
    def play_by_link(self, pick, guest, name):
        host, person = self.use(pick)
        host.post("/sammen/", {**ONE_ROUND, "name": (person and person.name) or "Værten"})
        if table := Game.objects.filter(status="open").last():
            other, _ = self.use(guest)
            page = other.get(f"/invitation/{table.token}/", follow=True)
            typed = {"name": name} if 'name="name"' in page.text else {}
            other.press_if_there(page, "Sæt dig ved bordet", **typed)

    @rule(pick=picks)
    def play_on_one_device(self, pick):
        browser, person = self.use(pick)
        others = [each.pk for each in browser.people() if each != person][:2]
        form = {"here": "on", "with": others, "name5": "Naboen"}
        browser.post(
            "/sammen/", {**ONE_ROUND, **form, "name": (person and person.name) or "Værten"}
        )

    @rule(
        pick=picks,
        which=picks,
        action=st.sampled_from(["rematch", "decline", "leave", "replace:0", "replace:1", "return"]),
    )
    def act_at_a_table(self, pick, which, action):
        browser, _ = self.use(pick)
        if game := one_of(Game.objects.together().order_by("pk"), which):
            page = browser.get(game.get_absolute_url(), follow=True)
            if not browser.press_if_there(page, "Sæt dig ved bordet") and action != "return":
                browser.act(game, action)

    @rule(which=picks)
    def finish_a_table(self, which):
        if game := one_of(Game.objects.together().filter(status="playing").order_by("pk"), which):
            self.play_out(game.pk)

    def play_out(self, game_id):
        """Finish the round without the pages, which would make each walk ten times as slow."""
        while not (current := (game := load_game(game_id)).current_round()).end:
            pov = PointOfView(game, game.seat_list[current.turn].player)
            turns.take(pov, turns.Turn(Play(mellem_move(current)), game.version), Searches())

    # Browsers, the server and the calendar

    @rule(pick=picks)
    def copy_the_cookies(self, pick):
        browser, _ = self.use(pick)
        if len(self.browsers) < MOST_BROWSERS:
            copy = Browser()
            copy.cookies, copy.may_open = deepcopy(browser.cookies), set(browser.may_open)
            self.browsers.append(copy)

    @rule(pick=picks)
    def ask_in_a_slow_tab(self, pick):
        browser, _ = self.use(pick)
        browser.late_cookies.append(browser.twin().get("/statistik/").cookies)

    @rule()
    def deliver_the_late_answers(self):
        for browser in self.browsers:
            while browser.late_cookies:
                browser.cookies.update(browser.late_cookies.pop())

    @rule(pick=picks)
    def send_a_form_that_was_drawn_for_another(self, pick):
        browser, person = self.use(pick)
        page = browser.get("/mig/")
        if other := next((each for each in browser.people() if each != person), None):
            browser.play_as(other)
            before = everything_stored()
            browser.press(page, "Gem", name="Forkert")
            assert everything_stored() == before

    @rule()
    def back_up(self):
        facts = deepcopy((self.dealt_to, self.scores, self.results, self.weeks, self.helped_at))
        known = [(each, each.people(), each.sign_ins(), each.last_used) for each in self.browsers]
        self.backup = transaction.savepoint(), facts, known

    @rule(pick=picks)
    def restore(self, pick):
        """Restore the backup, after someone has played on the empty site."""
        if not self.backup:
            return
        savepoint, facts, known = self.backup
        Device.objects.all().delete()
        self.use(pick)[0].post("/mig/", {"name": "Imens"})
        transaction.savepoint_rollback(savepoint)
        self.dealt_to, self.scores, self.results, self.weeks, self.helped_at = deepcopy(facts)
        for browser in self.browsers:
            browser.keeps, browser.may_open = set(), {each.pk for each in browser.people()}
        for browser, people, sign_ins, last_used in known:
            # One who has signed out since has thrown that cookie away.
            has_signed_out = not sign_ins <= browser.sign_ins()
            browser.keeps = {each.pk for each in people if not (each.user_id and has_signed_out)}
            browser.last_used = last_used

    @rule(days=st.sampled_from([1, 1, 2, 4, 31, 390]), is_crowned=st.booleans())
    def let_days_pass(self, days, is_crowned):
        self.clock(str(timezone.now() + timedelta(days=days)))
        for family in list(standings.families_with_unstored_weeks()) if is_crowned else ():
            standings.store_finished_weeks(family, Searches())

    @rule(pick=picks)
    def let_a_year_pass_with_one_browser_in_use(self, pick):
        for days in (300, 101, 1):
            self.let_days_pass(days, is_crowned=False)
            self.use(pick)
            self.prune(clock_is_wrong=False)

    @rule(clock_is_wrong=st.booleans())
    def prune(self, clock_is_wrong):
        now, before = timezone.now(), set(Player.objects.values_list("pk", flat=True))
        for moment in [now + timedelta(days=3000), now] if clock_is_wrong else [now]:
            self.clock(str(moment))
            call_command("prune", stdout=StringIO())
            self.let_days_pass(days=0, is_crowned=True)
        for browser in self.browsers:
            if timezone.localdate() - browser.last_used > KEPT_FOR:
                browser.keeps = set()
        gone = before - set(Player.objects.values_list("pk", flat=True))
        assert not any(gone & each.keeps for each in self.browsers)
        steps_taken["expired"] += len(gone)
        self.erased(gone)

    # The promises

    @invariant()
    def all_promises_hold(self):
        steps_taken["steps"] += 1
        self.keep_track()
        self.nothing_announced_has_changed()
        with undone():
            for browser in self.browsers:
                self.no_other_hand_is_seen(browser.twin())
            self.pages_show_only_whom_they_may(self.acting.twin())


@pytest.mark.slow
@pytest.mark.django_db
def test_the_promises_about_people_hold_after_every_step(clock):
    walks = settings().max_examples // 10
    # Shrinking a walk takes hours, and tokens and portraits differ from one run to the next.
    chosen = settings(max_examples=walks, stateful_step_count=40, phases=[Phase.generate])
    try:
        run_state_machine_as_test(lambda: Site(clock), settings=chosen)
    finally:
        print(dict(steps_taken))
