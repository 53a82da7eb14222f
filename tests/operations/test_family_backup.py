import re

from games.words.notices import Notice
from tests.benchmarks.player import HttpPlayer
from tests.forms import USUAL_MATCH
from tests.operations.crowd import audited
from tests.operations.test_backups import contents
from tests.processes import Server


def act(player, action):
    player.request(player.game, {"action": action})
    player.open(player.redirected_to)


def test_a_rematch_its_notes_and_its_links_come_through_a_backup(tmp_path, new_database, closing):
    old, new = (Server(tmp_path / name, **new_database()) for name in ("old", "new"))
    host, guest = people = [closing(HttpPlayer(port)) for port in [closing(old).port] * 2]
    host.open("/sammen/")
    host.request("/sammen/", {**USUAL_MATCH, "name": "Åse 🦊"})
    host.open(lobby := host.redirected_to)
    guest.open(invitation := re.search(r"/invitation/\w+/", host.page)[0])
    guest.request(invitation, {"name": "Emma"})
    for player in people:
        player.open(lobby)
    while host.next_tap().kind != "rematch":
        for player in people:
            player.look()
            while player.next_tap().kind not in ("wait", "rematch"):
                player.tap()
    for action in ("say:nice", "rematch", "say:hello"):
        act(host, action)

    assert old.run("backup", tmp_path / "backup").returncode == 0
    assert new.run("restore", tmp_path / "backup").returncode == 0
    assert contents(new) == contents(old)
    assert len(audited(new)) == 2
    newcomer = closing(HttpPlayer(closing(new).port))
    assert Notice.SEAT_TAKEN in newcomer.request(invitation)
    newcomer.cookies = host.cookies
    assert "Hej!" in newcomer.request(host.game)
