from django.apps import AppConfig
from django.core.checks import Tags, register

from .operations import checks


class TrekantConfig(AppConfig):
    name = "trekant"

    def ready(self) -> None:
        register(checks.proxy_is_named, Tags.security)
        register(checks.address_is_set, Tags.security, deploy=True)
