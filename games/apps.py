"""The app registers its practice games' hooks and its background work at start-up."""

from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from . import chores
        from .models import Game
        from .study import retries, reviews
        from .tables import modes

        modes.register(Game.Mode.PRACTICE, retries.PracticeHooks())
        chores.register(chores.Chore(reviews.queued, reviews.grade_queued))
