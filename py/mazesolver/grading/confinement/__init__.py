"""Keep a program from changing the teacher's files, reading the answers, or outliving its run."""

from collections.abc import Iterator
from contextlib import contextmanager

from ...maze import MazeError
from . import bubblewrap, other_user
from .base import Confinement, Policy

__all__ = ["Confinement", "Policy", "strongest"]

_WAYS_OUT = "To run them with your own rights, or in a container that --run names, add --unconfined."


@contextmanager
def strongest(policy: Policy) -> Iterator[Confinement]:
    """The best means that this machine has. If it has none, nothing may run."""
    obstacle = bubblewrap.obstacle()
    if obstacle is None:
        yield bubblewrap.Bubblewrap(policy)
    elif other_user.is_possible():
        with other_user.OtherUser(policy) as confinement:
            yield confinement
    else:
        raise MazeError(f"The programs cannot be confined, so none was run. {obstacle} {_WAYS_OUT}")
