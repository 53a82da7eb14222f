"""Where a search runs. The server sets a runner that uses another process."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

runner: ContextVar[Callable[..., Any] | None] = ContextVar("runner", default=None)
