"""What a student's code reads from standard input."""

import io
import sys
from collections import Counter, deque
from collections.abc import Iterable
from typing import Any, NamedTuple, NoReturn

from ..text import excerpt, lines_of
from .console import Console
from .disk import Disk
from .guesses import PAUSE, options_in
from .stopping import Stop

_MOST_GUESSES, _MOST_PAUSES = 12, 10_000


class NoKeyboard(io.TextIOBase):
    def read(self, size: int | None = -1, /) -> NoReturn:
        raise RuntimeError("there is no keyboard here: solve gets all it needs from its maze argument")

    readline = read


class Prompt(NamedTuple):
    """A question that the user's replies did not reach."""

    text: str
    moment: int
    replies_before: int

    def unanswered(self) -> Stop:
        asks = f'asks "{self.text}"' if self.text else "waits for a line of input"
        return Stop("waiting", f"The program {asks}. Type your reply, and press Enter.")


class Keyboard(io.RawIOBase):
    """The user's replies, and then guesses: Enter, an option of a menu, the maze, or the name of its file."""

    def __init__(self, console: Console, disk: Disk, replies: Iterable[str], opens_files: bool) -> None:
        self._console, self._disk, self._opens_files = console, disk, opens_files
        self._waiting, self._unread = deque(replies), b""
        self._last_read = self._pauses = 0
        self._has_sent_maze = False
        self._times_asked: Counter[str] = Counter()
        self.replies: list[str] = []
        """All that was typed, guesses included."""
        self._guessed: list[Prompt] = []
        self._given_the_name: Prompt | None = None

    @property
    def doubtful(self) -> list[Prompt]:
        """The prompts that got a guess. One that got the file's name is settled if the file was then read."""
        is_settled = self._given_the_name and self._disk.has_read_maze
        return [each for each in self._guessed if not (is_settled and each is self._given_the_name)]

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._unread = self._unread or self._next()
        size = min(len(buffer), len(self._unread))
        buffer[:size], self._unread = self._unread[:size], self._unread[size:]
        return size

    def readall(self) -> bytes:
        rest, self._unread = self._unread, b""
        while self._waiting:
            rest += self._type(self._waiting.popleft())
        return rest if self._disk.has_read_maze else rest + self._whole_maze()

    def _next(self) -> bytes:
        sys.stdout.flush()
        lines = lines_of(self._console.printed(self._last_read).rstrip())
        self._last_read = self._console.now
        prompt = Prompt(excerpt(lines[-1]), self._console.now, len(self.replies))
        if self._waiting:
            return self._type(self._waiting.popleft())
        if PAUSE.search(prompt.text) and self._pauses < _MOST_PAUSES:
            self._pauses += 1
            return self._type("")
        options = options_in(lines, self._disk.name)
        if not options and not self._disk.has_read_maze and not self._opens_files:
            return self._whole_maze()
        if not options and self._has_sent_maze and not prompt.text:
            return b""  # The end of the input.
        return self._type(self._guess(prompt, options))

    def _guess(self, prompt: Prompt, options: list[str]) -> str:
        """A menu that comes round again gets its next option, as in "1. Load", "2. Solve"."""
        self._guessed.append(prompt)
        key = " ".join([prompt.text, *options])
        self._times_asked[key] += 1
        if self._times_asked[key] > (len(options) or 2) or len(self._guessed) > _MOST_GUESSES:
            self._console.stop(prompt.unanswered())
        if options:
            return options[self._times_asked[key] - 1]
        if self._disk.has_read_maze:
            return ""
        self._given_the_name = prompt
        return "{maze}"

    def _whole_maze(self) -> bytes:
        self._has_sent_maze = True
        return self._disk.read_maze()

    def _type(self, reply: str) -> bytes:
        self.replies.append(reply)
        if reply == "{maze}" and not self._opens_files:
            return self._whole_maze().rstrip(b"\r\n") + b"\n"
        line = reply.replace("{maze}", self._disk.name)
        self._console.add("typed", line)
        self._console.add("stdout", "\n")
        return f"{line}\n".encode()
