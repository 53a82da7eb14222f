import secrets
from collections import defaultdict
from collections.abc import Iterator
from datetime import date

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

Since = dict[tuple[int, int], date]  # the first day that one player is shown of another


def circles(since: Since) -> Iterator[dict[int, date]]:
    """Groups that cover every pair, and in which all have seen all, each from one day."""
    known: dict[int, list[int]] = defaultdict(list)
    for one, other in since:
        known[one].append(other)
    covered: set[tuple[int, int]] = set()
    for one, other in since:
        if (one, other) in covered:
            continue
        circle = {one: since[other, one], other: since[one, other]}
        for third in known[one]:
            day = since[one, third]
            if len(circle) < 30 and all(
                since.get((each, third)) == day and since.get((third, each)) == circle[each]
                for each in circle
            ):
                circle[third] = day
        covered.update((a, b) for a in circle for b in circle)
        yield circle


def make_families(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias
    families, memberships = (
        apps.get_model("games", name).objects.using(alias) for name in ("Family", "Membership")
    )
    rows = apps.get_model("daily", "Companion").objects.using(alias).filter(removed=False)
    seen = {(row.player_id, row.other_id): row.since for row in rows.order_by("pk")}
    mutual = {(one, other): day for (one, other), day in seen.items() if (other, one) in seen}
    for circle in circles(mutual):
        family = families.create(token=secrets.token_hex(10))
        for player, day in circle.items():
            memberships.create(family=family, player_id=player, since=day)


def keep_the_parted_apart(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A challenge that one has had from the other gets a new link, which everyone else follows."""
    alias = schema_editor.connection.alias
    attempts = apps.get_model("daily", "Attempt").objects.using(alias)
    removals = apps.get_model("daily", "Companion").objects.using(alias).filter(removed=True)
    for pair in removals.values_list("player", "other"):
        for sender, taker in (pair, pair[::-1]):
            taken = attempts.filter(player=taker).values("challenged_by")
            for each in list(attempts.filter(player=sender, token__in=taken)):
                token = secrets.token_hex(8)
                attempts.filter(pk=each.pk).update(token=token)
                followers = attempts.filter(challenged_by=each.token).exclude(player=taker)
                followers.update(challenged_by=token)


class Migration(migrations.Migration):
    dependencies = [("daily", "0008_drop_signatures"), ("games", "0022_families_pads_and_lessons")]

    operations = [migrations.RunPython(make_families), migrations.RunPython(keep_the_parted_apart)]
