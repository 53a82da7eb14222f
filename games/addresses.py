"""A page names dozens of addresses, and reversing them anew would take a sixth of its time."""

from collections.abc import Hashable
from functools import lru_cache

from django.urls import reverse


@lru_cache(maxsize=8192)
def address(route: str, *arguments: Hashable) -> str:
    return reverse(route, args=arguments)
