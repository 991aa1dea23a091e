"""Find the claim that there is no solution: in common or declared words, or as a value such as None."""

import re
from collections.abc import Sequence

from ...maze import Maze
from ..verdict import start_of
from .kinds import NoSolution

_PATH = r"(?:solution|soln|path|route|way|exit|escape)s?"
_END = r"(?:exit|end|finish|goal|target|destination)"
_NOT = r"(?:\bnot|n't|\bcannot|\bunable to|\bfailed to)"
_WORDINGS = re.compile(
    rf"\b(?:no[ _-]?|0 )(?:(?:possible|valid|feasible|such) )?{_PATH}\b"
    rf"|{_NOT} (?:be )?solv(?:e[: ]+[\w./-]+\W*$)?"
    rf"|\bno {_END} (?:is |was )?reach"
    rf"|{_NOT} (?:find|have|contain|reach) (?:an? |any |the )?(?:valid )?(?:{_PATH}|{_END})\b"
    rf"|\b(?:{_PATH}|{_END}) (?:\w+ ){{0,5}}\w*{_NOT} (?:be )?(?:found|exist|possible|reach)"
    rf"|\b(?:[ui]nsolve?able|{_END} (?:\w+ ){{0,2}}unreachable)\b"
    r"|(?:^\W*|\b(?:maze|escape) (?:is )?)(?:impossible|not possible|unreachable)(?: to solve| maze)?\W*$"
)
_SEQUEL = re.compile(
    r"\w*+\s*+(?:$|[^\w\s]|(?:found|exists?|possible|available|is|was|were|can|could|has"
    r"|for|in|to|from|of|out|between|through|after|using|th[ei]s?|maze)\b)"
)
"""What may follow a wording. Any other word changes its sense, as in "no path shorter than this"."""
_OTHER_SUBJECT = re.compile(r"\w*\s*[:=]\s*(?:0|false|no|\S+\.\w+)\W*$|\.\w| to file\b")
"""After a wording, this shows it to be the label of a value, or to be about a file."""
_DOUBT = re.compile(
    r"\?\s*\S|\b(?:if|whether|yet|here|this way|not un\w+)\b|(?<!after )\b(?:backtrack|trying)"
)
"""With one of these, a wording is a question, or the running commentary of a search."""
_LABELLED_VALUE = re.compile(
    rf"(?<!no )\b(?:solved|solvable|{_PATH}(?: found| exists)?)"
    r"\"? ?[:=?] ?(?:false|no|none|null|\[\])(?:\W*$|,)"
    rf"|\b(?:solutions|paths)(?: found)? ?[:=] ?0\W*$|\b{_PATH} length ?[:=] ?-1\W*$"
)
_VALUES = frozenset({"no", "none", "null", "(null)", "false", "[]", "()", "-1", "optional.empty"})
_SIGN_OFF = re.compile(r"\W*(?:$|(?:time|elapsed|took|done|press|process finished|goodbye|bye)\b)")
_SUCCESS = re.compile(
    rf"\W*(?:(?:the )?(?:maze )?(?:is |was )?solved|{_PATH} found|found (?:a|the) {_PATH})[.!]*"
)
_PAIR = re.compile(r"[(\[] ?(-?\d{1,9}) ?, ?(-?\d{1,9}) ?[)\]]")
_NEGATIVE = re.compile(r"no|n't|un|in?sol|impos|fail|false|null|\[]|\b0|-1")
"""A quick first test, which most lines fail."""
_LONGEST_SENTENCE = 300


def find_claim(lines: Sequence[str], maze: Maze, declared: Sequence[str]) -> NoSolution | None:
    """The last claim, unless a later line takes it back."""
    ends = {maze.position(cell) for cell in (start_of(maze), *maze.goals)}
    is_last_word, seen = True, set()
    for at in reversed(range(len(lines))):
        if lines[at] in seen:  # A flood repeats its lines.
            continue
        seen.add(lines[at])
        line = _plain(lines[at])
        if is_declared(line, declared):
            return NoSolution(at, line, is_plain=True)
        if _SUCCESS.fullmatch(line):
            return None
        # A line that names some other cell tells of a dead end, and not of the whole maze.
        if _is_claim(line) and all((int(row), int(col)) in ends for row, col in _PAIR.findall(line)):
            return NoSolution(at, line, is_plain=True)
        if is_last_word and line in _VALUES:
            return NoSolution(at, line, is_plain=line == "no")
        is_last_word = is_last_word and bool(_SIGN_OFF.match(line))
    return None


def is_whole_claim(message: str, declared: Sequence[str]) -> bool:
    """Whether the message of an exception is the claim, and nothing else."""
    message = _plain(message)
    return is_declared(message, declared) or (
        bool(re.fullmatch(r"[\w ',.!]{1,60}", message)) and _is_claim(message)
    )


def _is_claim(line: str) -> bool:
    if not _NEGATIVE.search(line):
        return False
    if _LABELLED_VALUE.search(line):
        return True
    wording = _WORDINGS.search(line)
    if not wording or not _SEQUEL.match(line, wording.end()) or _OTHER_SUBJECT.match(line, wording.end()):
        return False
    # A prompt may come before it on the line.
    prompt_end = max(line.rfind(sign, 0, wording.start()) for sign in ":?")
    return not _DOUBT.search(line, prompt_end + 1)


def is_declared(line: str, declared: Sequence[str]) -> bool:
    """Words may be part of a line. A number or a sign must be all of it, or every pair would have it."""
    for wording in map(_plain, declared):
        if not any(map(str.isalpha, wording)):
            if wording == _plain(line):
                return True
        elif re.search(rf"(?<![a-z]){re.escape(wording)}(?![a-z])", _plain(line)):
            return True
    return False


def _plain(line: str) -> str:
    return " ".join(line.strip()[-_LONGEST_SENTENCE:].casefold().replace("’", "'").split())
