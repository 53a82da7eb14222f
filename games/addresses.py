"""A page names dozens of addresses, so each is reversed only once."""

from collections.abc import Hashable
from functools import lru_cache

from django.urls import reverse


@lru_cache(maxsize=8192)
def address(route: str, *arguments: Hashable) -> str:
    return reverse(route, args=arguments)
