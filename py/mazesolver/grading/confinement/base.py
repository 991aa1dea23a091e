"""What every means of confinement is asked for, and what it offers."""

import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from ..processes import Launch, Workplace

LARGEST_FILE = 1_000_000_000
_PRLIMIT = shutil.which("prlimit", path=os.defpath)


class Policy(NamedTuple):
    secrets: Sequence[Path]
    """The mazes, the answers, the submissions and earlier reports."""
    toolchain: Sequence[Path]
    """What programs must be able to read, besides the system."""
    megabytes: int | None
    """For each process. None stands for the default, and 0 for no limit."""


class Confinement:
    """This class itself confines nothing."""

    note = ""
    """What the teacher should know about it."""
    advice = "Install it."
    """For a compiler that programs cannot reach."""
    scratch_mode = 0o300
    """A program can pass through the scratch folder to its own, but cannot list the others."""

    @contextmanager
    def launch(self, words: Sequence[str], place: Workplace) -> Iterator[Launch]:
        """How to start one build or run."""
        yield Launch(words)

    def status(self, reported: int) -> int:
        """The program's own exit status, which is negative for a signal."""
        return reported


def limits(megabytes: int | None, place: Workplace, more: Mapping[str, int] | None = None) -> list[str]:
    """The words that put limits on the command after them.

    The limit is on data, which is the memory that a process may write to. Java reserves far more
    addresses than it uses, so it does not start under a limit on address space.
    """
    if not _PRLIMIT:
        return []
    values = {"core": 0, "fsize": LARGEST_FILE, **(more or {})}
    if megabytes is None and not place.has_sanitizer:
        values["data"] = max(2**30, os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 4)
    elif megabytes:
        values["data"] = megabytes * 2**20
    return [_PRLIMIT, *(f"--{name}={_within_own_limit(name, value)}" for name, value in values.items()), "--"]


def _within_own_limit(name: str, value: int) -> int:
    """A limit cannot be raised, and on a shared machine the teacher may have a lower one."""
    import resource  # Windows has no such module.

    _, hard = resource.getrlimit(getattr(resource, f"RLIMIT_{name.upper()}"))
    return value if hard == resource.RLIM_INFINITY else min(value, hard)
