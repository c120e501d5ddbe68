"""Lets long work say how far it is, to a front end that listens."""

from collections.abc import Callable
from contextvars import ContextVar

listener: ContextVar[Callable[[str, float], None] | None] = ContextVar("listener", default=None)


def report(stage: str, share_done: float) -> None:
    if listen := listener.get():
        listen(stage, share_done)
