from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "daily"

    def ready(self) -> None:
        from games import chores
        from games.models import Game
        from games.people import families
        from games.tables import modes

        from . import attempts, deals, reminders
        from .families import standings
        from .results import DailyHooks

        modes.register(Game.Mode.SET, DailyHooks())
        chores.register(chores.Chore(reminders.first_due, reminders.send_due))
        chores.register(chores.Chore(deals.days_to_work_out, deals.work_out))
        chores.register(
            chores.Chore(standings.families_with_unstored_weeks, standings.store_finished_weeks)
        )
        families.about_to_change.connect(standings.store_weeks)
        families.place_taken.connect(attempts.share_todays_result)
