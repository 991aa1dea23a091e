"""How far a long job has got. The page listens; elsewhere reports go nowhere."""

from collections.abc import Callable

STRIDE = 1 << 16
"""Loops report about once in this many cells."""

listener: Callable[[str, float], object] | None = None


def report(stage: str, done: int, total: int) -> None:
    if listener:
        listener(stage, min(1.0, done / total))
