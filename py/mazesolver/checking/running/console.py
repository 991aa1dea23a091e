"""What a student's code prints and reads."""

import codecs
import io
import re
from collections import Counter, deque
from collections.abc import Callable, Iterable
from time import perf_counter
from typing import Any, NoReturn

from ..text import excerpt
from .stopping import Stop

_AT_ONCE = 200
"""So many writes are passed on as they come. Later ones go in batches."""
_BATCH_SECONDS = 0.05
_PAUSE = re.compile(r"(?i)\b(?:press|hit) .{0,12}(?:enter|return|any key)")
_MOST_REPEATS, _MOST_PAUSES = 2, 1000


class Console:
    """Standard output and error, in the order of their writing. `echo` outlives a run that is ended."""

    def __init__(self, limit: int, echo: Callable[[str], object] | None) -> None:
        self.limit, self._echo = limit, echo
        self.length = 0
        self.stopped: Stop | None = None
        self._texts: list[str] = []
        self._echoed, self._last_echo = 0, 0.0
        self.out, self.err = _Stream(self), _Stream(self)

    @property
    def text(self) -> str:
        return "".join(self._texts)

    def add(self, text: str) -> None:
        if self.stopped:  # A bare `except` caught it the first time.
            raise self.stopped
        if kept := text[: self.limit - self.length]:
            self._texts.append(kept)
            self.length += len(kept)
            if len(self._texts) <= _AT_ONCE:
                self.flush()
            else:
                self.flush_if_due()
        if len(kept) < len(text):
            message = f"The run was stopped after printing {self.limit:,} characters."
            self.stop(Stop("timed-out", f"{message} Look for a print in an endless loop."))

    def stop(self, stop: Stop) -> NoReturn:
        self.stopped = self.stopped or stop
        raise self.stopped

    def flush_if_due(self) -> None:
        if perf_counter() - self._last_echo > _BATCH_SECONDS:
            self.flush()

    def flush(self) -> None:
        if self._echo and self._echoed < len(self._texts):
            batch = "".join(self._texts[self._echoed :])
            self._echoed, self._last_echo = len(self._texts), perf_counter()
            self._echo(batch)


class _Stream(io.RawIOBase):
    """The bytes under sys.stdout or sys.stderr."""

    def __init__(self, console: Console) -> None:
        self._console, self._decoder = console, codecs.getincrementaldecoder("utf-8")("replace")
        self.texts: list[str] = []

    def as_file(self) -> io.TextIOWrapper:
        stream: Any = self
        return io.TextIOWrapper(stream, "utf-8", "replace", newline="\n", write_through=True)

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        text = self._decoder.decode(data)
        self._console.add(text)
        self.texts.append(text)
        return len(data)

    def close(self) -> None:
        """A program may wrap the stream anew, and dropping the old wrapper would close it."""


class NoKeyboard(io.TextIOBase):
    def read(self, size: int | None = -1, /) -> NoReturn:
        raise RuntimeError("there is no keyboard here: solve gets all it needs from its maze argument")

    readline = read


class MazeFile:
    """The maze that a program is to read, and whether it has."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name, self.data, self.is_read = name, data, False


class Keyboard(io.RawIOBase):
    """A program's standard input: the user's replies, and then the maze, the name of its file, or Enter."""

    def __init__(self, console: Console, maze: MazeFile, replies: Iterable[str], opens_files: bool) -> None:
        self._console, self._maze, self._opens_files = console, maze, opens_files
        self._replies, self._unread = deque(replies), b""
        self._has_sent_maze, self._texts_seen = False, 0
        self._asked: Counter[str] = Counter()
        self._name_prompt: str | None = None
        self._other_prompt: str | None = None

    @property
    def guessed_at(self) -> str | None:
        """The first prompt that got a reply of our own which it may not have wanted."""
        return self._other_prompt if self._maze.is_read else self._name_prompt

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._unread = self._unread or self._next()
        size = min(len(buffer), len(self._unread))
        buffer[:size], self._unread = self._unread[:size], self._unread[size:]
        return size

    def readall(self) -> bytes:
        rest = self._unread + "".join(f"{reply}\n" for reply in self._replies).encode()
        self._replies, self._unread = deque(), b""
        return rest if self._maze.is_read else rest + self._whole_maze()

    def _next(self) -> bytes:
        printed = "".join(self._console.out.texts[self._texts_seen :])
        self._texts_seen = len(self._console.out.texts)
        prompt = excerpt(printed.rstrip().rpartition("\n")[2])
        is_pause = bool(_PAUSE.search(prompt))
        if self._replies:
            return self._typed(self._replies.popleft())
        if not self._maze.is_read and not self._opens_files and not is_pause:
            return self._whole_maze()
        if self._has_sent_maze and not is_pause:
            return b""
        self._asked[printed] += 1
        if not is_pause and self.guessed_at is None:
            if self._maze.is_read:
                self._other_prompt = prompt
            else:
                self._name_prompt = prompt
        if self._asked[printed] > (_MOST_PAUSES if is_pause else _MOST_REPEATS):
            self._console.stop(waiting(prompt))
        return self._typed("" if is_pause or self._maze.is_read else self._maze.name)

    def _whole_maze(self) -> bytes:
        self._maze.is_read = self._has_sent_maze = True
        return self._maze.data

    def _typed(self, reply: str) -> bytes:
        """A terminal shows the reply. Only its newline joins the output that is judged."""
        self._console.add(reply)
        self._console.out.write(b"\n")
        return f"{reply}\n".encode()


def waiting(prompt: str) -> Stop:
    asked = f'asks "{prompt}"' if prompt else "waits for a line of input"
    return Stop("waiting", f"The program {asked}. Give it your replies, one a line, and run it again.")
