from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "daily"

    def ready(self) -> None:
        from games import chores
        from games.models import Game
        from games.tables import occasions

        from . import workings
        from .organiser import DailyRound

        occasions.register(Game.Mode.SET, DailyRound())
        chores.register(chores.Chore(workings.unprepared_days, workings.prepare))
        chores.register(chores.Chore(workings.unworked_days, workings.work_out))
