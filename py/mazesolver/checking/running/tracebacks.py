"""Tracebacks for a student: only their own frames, and short however deep the recursion went."""

import linecache
from collections.abc import Container, Mapping
from traceback import StackSummary, TracebackException, walk_tb

from .stopping import Place

_FIRST_FRAMES, _LAST_FRAMES, _CHAINED_ERRORS, _LONGEST_MESSAGE = 4, 6, 3, 2000
_BETWEEN_ERRORS = "\nWhile that error was being handled, another was raised:\n\n"


def remember_source(files: Mapping[str, str]) -> None:
    """Let tracebacks and warnings quote the code under the names that the student knows."""
    for name, code in files.items():
        linecache.cache[name] = (len(code), None, [f"{line}\n" for line in code.split("\n")], name)


def explain(error: BaseException, files: Container[str]) -> str:
    """Format `error` and those that led to it."""
    chain: dict[int, BaseException] = {}
    link: BaseException | None = error
    while link is not None and id(link) not in chain:
        chain[id(link)] = link
        link = link.__context__ if link.__cause__ is None else link.__cause__
    errors = list(chain.values())
    shown = errors[: 1 if error.__suppress_context__ and error.__cause__ is None else _CHAINED_ERRORS]
    return _BETWEEN_ERRORS.join(_format(each, files) for each in reversed(shown))


def place_of(error: BaseException, files: Container[str]) -> Place | None:
    """The student's line on which `error` was raised."""
    if isinstance(error, SyntaxError) and error.filename and error.filename in files and error.lineno:
        return error.filename, error.lineno
    frames = _frames(error, files)
    return frames[-1][:2] if frames else None


def _frames(error: BaseException, files: Container[str]) -> list[tuple[str, int, str, None]]:
    return [
        (frame.f_code.co_filename, line, frame.f_code.co_name, None)
        for frame, line in walk_tb(error.__traceback__)
        if frame.f_code.co_filename in files
    ]


def _format(error: BaseException, files: Container[str]) -> str:
    frames = _frames(error, files)
    lines = ["Traceback (most recent call last):\n"] if frames else []
    if (left_out := len(frames) - _FIRST_FRAMES - _LAST_FRAMES) > 1:
        lines += [*StackSummary.from_list(frames[:_FIRST_FRAMES]).format(), f"  [{left_out:,} more calls]\n"]
        frames = frames[-_LAST_FRAMES:]
    lines += StackSummary.from_list(frames).format()
    summary = TracebackException(type(error), error, error.__traceback__, limit=0)
    return "".join(lines + [line[:_LONGEST_MESSAGE] for line in summary.format_exception_only()])
