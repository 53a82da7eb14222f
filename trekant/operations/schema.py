"""Where a database stands among this release's migrations."""

from django.apps.registry import Apps
from django.core.management import CommandError
from django.db import connections
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor


class Schema:
    """As it was when asked for."""

    def __init__(self, alias: str) -> None:
        executor = MigrationExecutor(connections[alias])
        self._loader = executor.loader
        plan = executor.migration_plan(self._loader.graph.leaf_nodes(), clean_start=True)
        done = self._loader.applied_migrations
        self.applied = [step for step, _ in plan if (step.app_label, step.name) in done]
        self.pending = [step for step, _ in plan if (step.app_label, step.name) not in done]

    @property
    def is_ours(self) -> bool:
        return any(step.app_label == "games" for step in self.applied)

    def refuse_later(self, name: object) -> None:
        if self._loader.applied_migrations.keys() - self._loader.disk_migrations.keys():
            raise CommandError(f"A newer release wrote {name}. Upgrade first.")

    def apps(self) -> Apps:
        """The models that fit its tables."""
        return self._loader.project_state([(s.app_label, s.name) for s in self.applied]).apps


def apply(steps: list[Migration], alias: str) -> None:
    MigrationExecutor(connections[alias]).migrate([], plan=[(step, False) for step in steps])
