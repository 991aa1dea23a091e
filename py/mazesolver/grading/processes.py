"""Run one program with no shell, a time limit and a cap on its output, and leave nothing of it running."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import BufferedReader
from itertools import islice
from pathlib import Path
from tempfile import TemporaryFile
from threading import Event, Lock, Thread
from time import perf_counter
from typing import Literal, NamedTuple

Cut = Literal["timed out", "printed too much", "started too many processes"]

MOST_THREADS = 512
"""In all of a program's processes together."""
_LOOK_SECONDS = 0.05
_CHUNK = 1 << 16
_DRAIN_SECONDS = 5
"""The longest wait for output once the tree has ended, which takes a process that has left the tree."""


class Workplace(NamedTuple):
    """Where a program runs."""

    folder: Path
    variables: Mapping[str, str]
    private: Path
    """All that the program may change: its working folder, its home and its temporary folder."""
    has_sanitizer: bool = False
    """Whether it is built with -fsanitize, which claims terabytes that it never uses."""


class Launch(NamedTuple):
    words: Sequence[str]
    user: int | None = None
    end_strays: Callable[[], None] = lambda: None
    """Ends the processes that have left the program's tree."""


@dataclass
class Finished:
    stdout: bytes
    stderr: bytes
    status: int
    seconds: float
    cut: Cut | None
    """Why it was ended, if it did not end by itself."""

    @property
    def signal(self) -> str | None:
        """What the system killed it for."""
        if self.status >= 0xC0000000:  # Windows has error statuses in place of signals.
            return f"status {self.status:#x}"
        return (signal.strsignal(-self.status) or f"signal {-self.status}") if self.status < 0 else None


class Processes:
    """Each program has a process group of its own, out of reach of Ctrl-C, so `end_all` must be called."""

    def __init__(self) -> None:
        self._running: set[int] = set()
        self._lock, self.is_closed = Lock(), False

    def end_all(self) -> None:
        with self._lock:
            self.is_closed = True
            for pid in list(self._running):
                _end_tree(pid)

    def run(self, launch: Launch, place: Workplace, stdin: bytes, seconds: float, cap: int) -> Finished:
        cuts: list[Cut] = []
        outputs = bytearray(), bytearray()

        def cut(reason: Cut) -> None:
            cuts.append(reason)
            _end_tree(process.pid)

        def read(pipe: BufferedReader, output: bytearray) -> None:
            with pipe:
                while len(output) <= cap and (chunk := pipe.read1(_CHUNK)):
                    output += chunk
                if len(output) > cap:
                    cut("printed too much")

        def watch() -> None:
            """The system's own limit on processes does not bind root, so they are counted here too."""
            while not cuts and not has_ended.wait(min(_LOOK_SECONDS, began + seconds - perf_counter())):
                if perf_counter() >= began + seconds:
                    cut("timed out")
                elif any(islice(_threads(process.pid), MOST_THREADS, None)):
                    cut("started too many processes")

        began, has_ended = perf_counter(), Event()
        process = self._start(launch, place, stdin)
        pipes = zip((process.stdout, process.stderr), outputs, strict=True)
        readers = [Thread(target=read, args=pair, daemon=True) for pair in pipes]
        for thread in (*readers, Thread(target=watch, daemon=True)):
            thread.start()
        status, took = process.wait(), perf_counter() - began
        has_ended.set()
        if sys.platform != "win32":  # There a tree can be found only from a living parent.
            _end_tree(process.pid)
        launch.end_strays()
        self._running.discard(process.pid)
        for reader in readers:
            reader.join(0 if self.is_closed else began + took + _DRAIN_SECONDS - perf_counter())
        return Finished(
            bytes(outputs[0][:cap]), bytes(outputs[1][:cap]), status, took, cuts[0] if cuts else None
        )

    def _start(self, launch: Launch, place: Workplace, stdin: bytes) -> "subprocess.Popen[bytes]":
        with TemporaryFile() as typed, self._lock:
            if self.is_closed:
                raise InterruptedError("grading was interrupted")
            typed.write(stdin)
            typed.seek(0)
            if launch.user is not None:  # It may open /dev/stdin by name.
                os.fchown(typed.fileno(), launch.user, launch.user)
            pipe = subprocess.PIPE
            process = subprocess.Popen(
                launch.words,
                cwd=place.folder,
                env=place.variables,
                stdin=typed,
                stdout=pipe,
                stderr=pipe,
                start_new_session=True,
                user=launch.user,
                group=launch.user,
                extra_groups=None if launch.user is None else [],
            )
            self._running.add(process.pid)
        return process


def _end_tree(pid: int) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True, check=False)
    else:
        # A child may lead a group of its own, as under `timeout`.
        # A program that forks without end would never let the list be finished.
        for each in {pid, *islice(_threads(pid), 4 * MOST_THREADS)}:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(each, signal.SIGKILL)


def _threads(pid: int) -> Iterator[int]:
    """On Linux, the threads of a process and of its descendants. A process's id is that of its first."""
    family = [pid]
    for each in family:
        with suppress(OSError):
            for thread in os.listdir(f"/proc/{each}/task"):
                yield int(thread)
                family += map(int, Path(f"/proc/{each}/task/{thread}/children").read_text().split())
