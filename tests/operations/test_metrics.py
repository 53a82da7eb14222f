from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.benchmarks.player import Failure, HttpPlayer
from tests.benchmarks.reading import field_value
from tests.operations.crowd import at_a_move
from tests.processes import Server, run

pytestmark = pytest.mark.one_database

TOKEN = "0123456789abcdefghij"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("metrics") / "data", TREKANT_METRICS_TOKEN=TOKEN) as server:
        yield server


def scrape(site, token=TOKEN):
    with HttpPlayer(site.port) as prometheus:
        prometheus.headers["Authorization"] = f"Bearer {token}"
        return prometheus.request("/metrics")


def total(text, name, **labels):
    return sum(
        sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
        if sample.name == f"trekant_{name}" and labels.items() <= sample.labels.items()
    )


@pytest.mark.parametrize("token", ["", TOKEN[:-1], "æ"])
def test_without_the_token_there_is_no_such_page(site, token):
    with pytest.raises(Failure, match="404"):
        scrape(site, token)


def test_requests_are_counted_across_workers_that_come_and_go(site):
    def read(_):
        with HttpPlayer(site.port) as reader:
            reader.request("/regler/")

    for _ in range(2):
        with ThreadPoolExecutor(8) as threads:
            list(threads.map(read, range(20)))
        site.kill_workers()
    text = scrape(site)
    assert total(text, "requests_total", route="/regler/", status="200") == 40
    assert total(text, "request_seconds_count", route="/regler/") == 40


def test_moves_searches_and_refusals_are_counted_and_no_path_is_kept(site):
    with HttpPlayer(site.port) as player:
        player.start_match()
        for _ in range(3):
            at_a_move(player).tap()
        assert total(scrape(site), "moves_total", mode="solo") == 3
        for _ in range(100):
            tip = {"action": "tip", "version": field_value(player.page, "version")}
            player.page = player.request(player.game, tip, htmx=True)
            if total(scrape(site), "search_seconds_sum"):
                break
            at_a_move(player).tap()
        player.token = ""
        for path in ("/invitation/hemmelig/", "/hemmelig/"):
            with suppress(Failure):
                player.request(path, {})
    text = scrape(site)
    assert total(text, "search_seconds_count") == 1
    assert total(text, "refusals_total", kind="csrf") == 1
    assert "hemmelig" not in text


def test_errors_and_push_failures_are_counted(tmp_path):
    script = f"""
from django.test import Client
from games.push.outbox import notify
client = Client(headers={{"Authorization": "Bearer {TOKEN}"}})
client.get("/regler/")
notify("nobody's id", None)
print(client.get("/metrics").text)
"""
    settings = {"TREKANT_METRICS_TOKEN": TOKEN, "TREKANT_DEBUG": "1"}
    text = run(tmp_path, "shell", "--no-imports", "-c", script, **settings).stdout
    assert (total(text, "push_failures_total"), total(text, "errors_total")) == (1, 1)


def test_metrics_that_are_off_are_not_even_loaded(tmp_path):
    script = """
import sys
from django.test import Client
status = Client().get("/metrics", headers={"Authorization": "Bearer "}).status_code
print(status, "prometheus_client" in sys.modules)
"""
    result = run(tmp_path, "shell", "--no-imports", "-c", script, TREKANT_DEBUG="1")
    assert result.stdout == "404 False\n"
