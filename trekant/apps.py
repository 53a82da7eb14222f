from django.apps import AppConfig
from django.core.checks import Tags, register

from trekant.operations.logs import log_lockout


class TrekantConfig(AppConfig):
    name = "trekant"

    def ready(self) -> None:
        # These imports need the models to be loaded.
        from axes.signals import user_locked_out

        from games import chores

        from .accounts import personal_data
        from .operations import checks, nightly

        register(checks.proxy_is_named, Tags.security)
        register(checks.address_is_set, Tags.security, deploy=True)
        register(checks.operator_is_named, Tags.security, deploy=True)
        user_locked_out.connect(log_lockout)
        chores.register(
            chores.Chore(personal_data.unfinished_erasures, personal_data.finish_erasure)
        )
        chores.register(chores.Chore(nightly.nights_due, nightly.back_up_and_prune))
