from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from . import chores
        from .models import Game
        from .study import practice, reviews
        from .tables import occasions

        occasions.register(Game.Mode.PRACTICE, practice.PlayingOn())
        chores.register(chores.Chore(reviews.queued, reviews.grade_queued))
