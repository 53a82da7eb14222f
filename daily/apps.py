from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "daily"

    def ready(self) -> None:
        from games import chores
        from games.models import Game
        from games.people import families
        from games.tables import occasions

        from . import attempts, crowns, workings
        from .organiser import DailyRound

        occasions.register(Game.Mode.SET, DailyRound())
        chores.register(chores.Chore(workings.unprepared_days, workings.prepare))
        chores.register(chores.Chore(workings.unworked_days, workings.work_out))
        chores.register(chores.Chore(crowns.uncrowned_families, crowns.crown))
        families.about_to_change.connect(crowns.store_weeks)
        families.place_taken.connect(attempts.share_todays)
