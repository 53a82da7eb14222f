from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "daily"

    def ready(self) -> None:
        from games.tables import occasions
        from games.tables.saving import game_finished

        from .attempts import record_result
        from .occasion import finale, present

        game_finished.connect(record_result)
        occasions.register(present, finale)
