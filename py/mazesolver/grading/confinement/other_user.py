"""As root, run each program as a user that has no account, no files and no other process."""

import os
import shutil
import socket
import stat
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Self

from ...maze import MazeError
from ..processes import MOST_THREADS, Launch, Workplace
from .base import Confinement, Policy, limits

_USERS = range(60_600, 61_100)
"""Debian and systemd hand out none of these, and a container's 65,536 users include them."""
_SHARED_FOLDERS = "/tmp", "/var/tmp", "/dev/shm"


def is_possible() -> bool:
    if sys.platform != "linux" or os.geteuid() != 0:
        return False
    try:  # The root of a container may be its only user.
        return _as_user(_USERS[0], ":") == 0
    except OSError:
        return False


class OtherUser(Confinement):
    """While it is entered, the secrets are closed to all but their owners."""

    note = (
        "Bubblewrap cannot be used, so each program runs as another user. "
        "It can use the network, and read other files that are open to all."
    )
    advice = "Install it where every user can run it, and not under /root."
    scratch_mode = 0o711

    def __init__(self, policy: Policy) -> None:
        self._secrets = policy.secrets
        self._megabytes = policy.megabytes
        self._undo, self._lock = ExitStack(), Lock()
        self._idle: list[int] = []

    def __enter__(self) -> Self:
        with ExitStack() as undo:
            for path in self._secrets:
                if path.is_file() or path.is_dir():
                    mode = stat.S_IMODE(path.stat().st_mode)
                    if mode & stat.S_IRWXO:
                        path.chmod(mode & ~stat.S_IRWXO)
                        undo.callback(path.chmod, mode)
            self._undo = undo.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._undo.close()

    @contextmanager
    def launch(self, words: Sequence[str], place: Workplace) -> Iterator[Launch]:
        """Runs that overlap have different users, so that neither can read or signal the other."""
        with self._lock:
            user = self._idle.pop() if self._idle else self._reserve()
        _give(place.private, user)
        capped = limits(self._megabytes, place, {"nproc": MOST_THREADS})
        try:
            yield Launch([*capped, *words], user, partial(_end_processes, user))
        finally:
            # The user's next program is another student's, and must find nothing of this one.
            os.chown(place.private, 0, 0)
            place.private.chmod(0o700)
            for path in _left_by(user):
                if path.is_dir() and not path.is_symlink():
                    shutil.rmtree(path)
                else:
                    path.unlink()
        self._idle.append(user)

    def _reserve(self) -> int:
        for user in filter(_is_unused, _USERS):
            # Only one process can hold a socket's name, so two graders never take the same user.
            claim = self._undo.enter_context(socket.socket(socket.AF_UNIX))
            with suppress(OSError):
                claim.bind(f"\0mazesolver-user-{user}")
                return user
        raise MazeError("There is no free user to run a program as. Lower --jobs.")


def _is_unused(user: int) -> bool:
    import pwd  # Windows has no such module.

    with suppress(KeyError):
        pwd.getpwuid(user)
        return False
    return not _owned(Path("/proc"), user) and not _left_by(user)


def _left_by(user: int) -> list[Path]:
    return [path for name in _SHARED_FOLDERS if os.path.isdir(name) for path in _owned(Path(name), user)]


def _owned(folder: Path, user: int) -> list[Path]:
    found = []
    for entry in os.scandir(folder):
        with suppress(OSError):  # It may have gone meanwhile.
            if entry.stat(follow_symlinks=False).st_uid == user:
                found.append(Path(entry))
    return found


def _give(private: Path, user: int) -> None:
    for folder, _, files in os.walk(private):
        os.chown(folder, user, user)
        for name in files:
            path = Path(folder, name)
            if path.lstat().st_nlink == 1:  # A second name may be that of a file elsewhere.
                os.lchown(path, user, user)
    private.chmod(0o700)


def _end_processes(user: int) -> None:
    """A signal to -1 reaches all of a user's processes at once, however they fork.

    They may end or stop the sender first, so it is sent until the sender lives to say so.
    """
    while True:
        with suppress(subprocess.TimeoutExpired):
            if _as_user(user, "kill -KILL -1; exit 0") == 0:
                return


def _as_user(user: int, script: str) -> int:
    return subprocess.run(
        ["/bin/sh", "-c", script],
        user=user,
        group=user,
        extra_groups=[],
        cwd="/",
        env={},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        timeout=5,
        check=False,
    ).returncode
