import resource
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing as closed_after
from contextlib import contextmanager
from threading import Barrier

import pytest

from games.people import limits
from games.words.notices import Notice
from tests.benchmarks.player import Failure, HttpPlayer
from tests.forms import USUAL_MATCH
from tests.operations.crowd import Witness, at_a_move, audited, crowd
from tests.processes import Server, postgres_admin


def seated(closing, server):
    player = closing(HttpPlayer(server.port))
    player.start_match()
    return player


def twin(closing, player, server):
    """The same visitor on another connection."""
    other = closing(HttpPlayer(server.port))
    other.cookies, other.token = player.cookies, player.token
    other.game, other.page = player.game, player.page
    return other


def test_the_same_move_sent_twenty_times_at_once_is_applied_once(server, closing):
    player, together = seated(closing, server), Barrier(20)

    def send(tab):
        together.wait(30)
        tab.tap()
        return Notice.STALE.value not in tab.page

    for version in range(1, 6):
        tabs = [twin(closing, at_a_move(player), server) for _ in range(20)]
        with ThreadPoolExecutor(20) as threads:
            assert all(threads.map(send, tabs))  # each is told the truth: the move was made
        player.look()
        assert player.version == version
    assert audited(server) == {player.game: 5}


def test_fifty_sigkills_during_play_lose_no_acknowledged_move(server):
    with crowd(server.port) as (wait_for_taps, players):
        for count in range(1, 51):
            wait_for_taps(4)
            if count % 10:
                server.kill_workers()
            else:
                server.kill()
                server.start()
        wait_for_taps(4)
    stored = audited(server)
    acknowledged = {game: v for player in players for game, v in player.acknowledged.items()}
    assert sum(acknowledged.values()) > 150
    assert all(stored[game] >= version for game, version in acknowledged.items())


@pytest.mark.parametrize("way_back", [Witness.come_back, Witness.start_match])
def test_a_match_whose_start_went_unanswered_is_found_again(server, closing, way_back):
    player = closing(Witness(server.port))
    player.start_match()
    while player.next_tap().kind != "start":
        player.tap()
    ended = player.game
    player.come_back()
    assert (player.game, player.next_tap().kind) == (ended, "start")

    unanswered = twin(closing, player, server)
    unanswered.tap()
    way_back(player)
    assert player.game == unanswered.game != ended
    at_a_move(player).tap()
    assert player.version == 1


@contextmanager
def database_away(server):
    if url := server.settings.get("DATABASE_URL"):
        name = url.rpartition("/")[2]
        postgres_admin(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        postgres_admin(
            f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'"
        )
        yield
        postgres_admin(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    else:
        with closed_after(sqlite3.connect(server.data_dir / "trekant.sqlite3")) as hog:
            hog.execute("BEGIN EXCLUSIVE")
            yield


@contextmanager
def disk_full(server):
    """The kernel refuses the workers' writes, as it does on a full disk."""
    if "DATABASE_URL" in server.settings:
        pytest.skip("PostgreSQL has its own disk")
    for worker in server.workers():
        resource.prlimit(worker, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    yield
    for worker in server.workers():
        resource.prlimit(worker, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)


@pytest.mark.parametrize("outage", [database_away, disk_full])
def test_an_outage_asks_players_to_try_again_and_play_resumes(server, closing, outage):
    player = at_a_move(seated(closing, server))
    with outage(server):
        with pytest.raises(Failure, match="503") as failure:
            player.tap()
        assert "Prøv igen om lidt" in failure.value.page
        with pytest.raises(Failure, match="503"):
            player.request("/healthz")
        assert "Regler til trekantdomino" in player.request("/regler/")

    assert player.request("/healthz") == "ok\n"
    player.tap()
    assert audited(server) == {player.game: 1}
    if outage is database_away:
        log = server.log.read_text()
        assert "Traceback" in log
        assert not any(secret in log for secret in [player.token, *player.cookies.values()])


def test_a_corrupt_match_harms_only_itself_and_is_kept(server, closing):
    unlucky, other = seated(closing, server), seated(closing, server)
    game = f"Game.objects.filter(pk={unlucky.game.split('/')[2]})"
    server.run("shell", "--command", f"{game}.update(moves='garbage')")

    assert "kan desværre ikke åbnes" in unlucky.request("/")
    at_a_move(other).tap()
    assert other.version == 1
    form = {
        **USUAL_MATCH,
        "opponents": "1",
        "level": "let",
        "giving_up": unlucky.game.split("/")[2],
    }
    unlucky.request("/spil/ny/", form)
    assert 'id="bord"' in unlucky.request(unlucky.redirected_to)
    assert "garbage" in server.run("shell", "--command", f"print({game}.get().moves)").stdout
    assert "DamagedGame" in server.log.read_text()


def test_a_limit_holds_across_workers(server, closing):
    def statuses(tab):
        tab.open("/konto/opret/")
        seen = []
        for _ in range(limits.PASSWORDS.most // 10 + 2):
            tab.close()  # a new connection may reach another worker
            try:
                tab.request("/konto/opret/", {"username": str(len(seen))})  # or it is a double
                seen.append(200)
            except Failure as failure:
                seen.append(failure.status)
        return seen

    with ThreadPoolExecutor(10) as threads:
        tabs = [closing(HttpPlayer(server.port)) for _ in range(10)]
        seen = [status for each in threads.map(statuses, tabs) for status in each]
    assert (seen.count(200), seen.count(429)) == (limits.PASSWORDS.most, 20)


def test_two_servers_take_turns_on_one_match(tmp_path, new_postgres, closing):
    shared = {**new_postgres(), "TREKANT_SECRET_KEY": "shared by both 0123456789 " * 2}
    with ThreadPoolExecutor(2) as threads:  # at once, so that both try to migrate
        one, other = threads.map(closing, [Server(tmp_path / name, **shared) for name in "ab"])

    player = seated(closing, one)
    account = {"username": "Åse", "new_password": "rødgrød med fløde", "whose": "own"}
    player.request("/konto/opret/", account)
    player.open_table()
    versions = {}  # a lucky match ends, and another begins
    for server in [other, one] * 30:
        player.connection.close()
        player.connection.port = server.port
        player.tap()
        assert Notice.STALE.value not in player.page
        versions[player.game] = player.version
    assert audited(other) == versions
    assert sum(versions.values()) >= 25
