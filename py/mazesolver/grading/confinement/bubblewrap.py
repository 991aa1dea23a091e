"""Run a program in namespaces of its own, where it sees only the system, the toolchain and its folder."""

import os
import re
import shutil
import signal
import stat
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ...checking.text import excerpt
from ..processes import MOST_THREADS, Launch, Workplace
from .base import Confinement, Policy, limits

_SYSTEM = "/usr", "/etc", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"
_APART = (
    *("--unshare-all", "--die-with-parent"),
    *("--cap-drop", "ALL"),  # Root would otherwise keep the right to undo the mounts.
    *("--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"),
)
_CRASHES = "SIGSEGV", "SIGABRT", "SIGFPE", "SIGILL", "SIGBUS", "SIGTRAP", "SIGKILL", "SIGXFSZ"


def obstacle() -> str | None:
    """Why bubblewrap cannot be used here, and what to do. Containers often have it and refuse it."""
    if sys.platform != "linux":
        return "That takes Linux with bubblewrap, as in WSL 2 or a virtual machine."
    if not shutil.which("bwrap"):
        return "Install bubblewrap, as with: sudo apt install bubblewrap."
    words = ["bwrap", *_APART, *_system(), "/bin/sh", "-c", ":"]
    tried = subprocess.run(words, capture_output=True, text=True, errors="replace", check=False)
    if tried.returncode:
        return f"Bubblewrap needs the right to make user namespaces, and says: {excerpt(tried.stderr)}."
    return None


class Bubblewrap(Confinement):
    advice = "Name the folder in which it is installed with --allow."

    def __init__(self, policy: Policy) -> None:
        system = [Path(name) for name in _SYSTEM if os.path.isdir(name)]
        shown = _outermost([*system, *policy.toolchain])
        self._words = [shutil.which("bwrap") or "bwrap", *_APART, *_system()]
        for path in shown:
            if path not in system:
                self._words += ["--ro-bind", str(path), str(path)]
        secrets = [path.resolve() for path in (*policy.secrets, *_private_settings()) if path.exists()]
        self._words += _covers(_outermost(secrets), shown)
        self._megabytes = policy.megabytes

    @contextmanager
    def launch(self, words: Sequence[str], place: Workplace) -> Iterator[Launch]:
        own = ["--bind", str(place.private), str(place.private), "--chdir", str(place.folder)]
        capped = limits(self._megabytes, place, {"nproc": MOST_THREADS} if _counts_each_sandbox() else {})
        yield Launch([*self._words, *own, "--remount-ro", "/", "--", *capped, *words])

    def status(self, reported: int) -> int:
        """Like a shell, bubblewrap gives 128 and the number of a signal."""
        is_crash = any(reported == 128 + signal.Signals[name] for name in _CRASHES)
        return 128 - reported if is_crash else reported


def _counts_each_sandbox() -> bool:
    """Before Linux 5.14, a limit on processes would count all of the teacher's own."""
    return tuple(map(int, re.findall(r"\d+", os.uname().release)[:2])) >= (5, 14)


def _system() -> list[str]:
    words = []
    for name in filter(os.path.isdir, _SYSTEM):
        if os.path.islink(name):
            words += ["--symlink", os.readlink(name), name]
        else:
            words += ["--ro-bind", name, name]
    return words


def _private_settings() -> Iterator[Path]:
    """The passwords and keys in /etc, which a program could read if the teacher is root."""
    for folder, folders, files in os.walk("/etc"):
        for name in (*folders, *files):
            path = Path(folder, name)
            if os.access(path, os.R_OK) and not path.lstat().st_mode & stat.S_IROTH:
                yield path


def _outermost(paths: Sequence[Path]) -> list[Path]:
    given = set(paths)
    return sorted(path for path in given if given.isdisjoint(path.parents))


def _covers(secrets: Sequence[Path], shown: Sequence[Path]) -> list[str]:
    """Put something empty over each secret that lies inside a folder that is shown."""
    words = []
    for folder in shown:
        real = folder.resolve()
        for secret in secrets:
            if secret.is_relative_to(real):
                seen_at = str(folder / secret.relative_to(real))
                words += ["--tmpfs", seen_at] if secret.is_dir() else ["--ro-bind", os.devnull, seen_at]
    return words
