from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "daily"

    def ready(self) -> None:
        from games.play import game_finished

        from .attempts import record_result

        game_finished.connect(record_result)
