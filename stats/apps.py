from django.apps import AppConfig


class StatsConfig(AppConfig):
    name = "stats"

    def ready(self) -> None:
        from games.play.sheets import news_wanted

        from .shelf import news_of

        news_wanted.connect(news_of)
