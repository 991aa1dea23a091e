"""How far a long job has got. The page listens; elsewhere reports go nowhere."""

from collections.abc import Callable

STRIDE = 1 << 16
"""Loops report about once in this many cells."""

listener: Callable[[str, float], object] | None = None
printer: Callable[[str], object] | None = None


def report(stage: str, done: int, total: int) -> None:
    if listener:
        listener(stage, min(1.0, done / total))


def say(text: str) -> None:
    """Pass on what a user's solver prints at once, so that it outlives a run that has to be ended."""
    if printer:
        printer(text)
