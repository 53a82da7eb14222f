from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "daily"

    def ready(self) -> None:
        from games.models import Game
        from games.tables import occasions

        from .organiser import DailyRound

        occasions.register(Game.Mode.SET, DailyRound())
