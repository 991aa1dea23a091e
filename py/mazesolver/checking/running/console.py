"""What a student's code prints."""

import codecs
import io
from collections.abc import Callable
from time import perf_counter
from typing import Any, Literal, NoReturn

from .stopping import Stop

MAX_OUTPUT = 100_000
"""So many characters are shown: of a longer output, its beginning and its end."""
_AT_ONCE = 200
"""So many writes are passed on as they come. Later ones go in batches."""
_BATCH_SECONDS = 0.05

Stream = Literal["stdout", "stderr", "typed"]


class Console:
    """All that a terminal would show, in order. `echo` outlives a run that is ended."""

    def __init__(self, limit: int, echo: Callable[[str], object] | None) -> None:
        self._limit, self._echo = limit, echo
        self.length = 0
        self.stopped: Stop | None = None
        self._writes: list[tuple[Stream, str]] = []
        self._echoed, self._last_echo = 0, 0.0

    @property
    def now(self) -> int:
        """A moment of the run, which `printed` and `shown` can be asked about."""
        return len(self._writes)

    def printed(self, since: int = 0, until: int | None = None, on: Stream = "stdout") -> str:
        return "".join(text for stream, text in self._writes[since:until] if stream == on)

    def shown(self, until: int | None = None) -> str:
        text, half = "".join(text for _, text in self._writes[:until]), MAX_OUTPUT // 2 - 50
        if len(text) <= MAX_OUTPUT:
            return text
        return f"{text[:half]}\n[{len(text) - 2 * half:,} characters are left out here]\n{text[-half:]}"

    def file(self, stream: Stream) -> io.TextIOWrapper:
        """It passes on a line at a time, as in a terminal, which makes printing cell by cell cheap."""
        raw: Any = _Bytes(self, stream)
        return io.TextIOWrapper(raw, "utf-8", "replace", newline="\n", line_buffering=True)

    def add(self, stream: Stream, text: str) -> None:
        if self.stopped:  # A bare `except` caught it the first time.
            raise self.stopped
        self._writes.append((stream, text[: self._limit - self.length]))
        self.length += len(text)
        if self.now <= _AT_ONCE:
            self.echo()
        else:
            self.echo_if_due()
        if self.length > self._limit:
            message = f"The run was stopped after printing {self._limit:,} characters."
            self.stop(Stop("timed-out", f"{message} Look for a print in an endless loop."))

    def stop(self, stop: Stop) -> NoReturn:
        self.stopped = self.stopped or stop
        raise self.stopped

    def echo_if_due(self) -> None:
        if perf_counter() - self._last_echo > _BATCH_SECONDS:
            self.echo()

    def echo(self) -> None:
        if self._echo and self._echoed < self.now and self.length <= MAX_OUTPUT:
            batch = "".join(text for _, text in self._writes[self._echoed :])
            self._echoed, self._last_echo = self.now, perf_counter()
            self._echo(batch)


class _Bytes(io.RawIOBase):
    """What lies under sys.stdout or sys.stderr."""

    def __init__(self, console: Console, stream: Stream) -> None:
        self._console, self._stream = console, stream
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._console.add(self._stream, self._decoder.decode(data))
        return len(data)

    def close(self) -> None:
        """A program may wrap the stream anew, and dropping the old wrapper would close it."""
