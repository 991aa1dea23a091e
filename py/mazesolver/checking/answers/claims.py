"""Find the claim that there is no solution: in common or declared words, or as a value such as None."""

import re
from collections.abc import Sequence

from ...formats.conventions import WORDS
from ...maze import Maze
from ..verdict import start_of
from .kinds import NoSolution
from .rows import has_word

_PATH = r"(?:solution|soln|answer|path|route|way|exit|escape)s?"
_END = f"(?:{WORDS['goal'].replace(' ', '|')})"
_NOT = r"(?:\bnot|n't|\b(?:cannot|cant|isnt)|\bnever|\b(?:unable|failed|impossible|not possible|not able) to)"
_KIND = r"(?:(?!other|more|new|\w+er )\w+ )?"
"""As in "no clear path". "No other path" and "no shorter path" say that there is one."""
_WORDINGS = re.compile(
    rf"\bno[_-]?{_PATH}\b|\b(?:no|0|without) {_KIND}{_PATH}\b"
    rf"|\bno {_END} (?:is |was )?reach"
    rf"|{_NOT} (?:be )?(?:solv(?:e[: ]+[\w./-]+\W*$)?|escap|traversed|get out)"
    rf"|(?:{_NOT} (?:find|locate|have|contain|reach|reached)|\bthere (?:is not|isn't)) "
    rf"(?:an? |any |the |my |its )?{_KIND}(?:{_PATH}|{_END})\b"
    rf"|\b(?:{_PATH}|{_END}) (?:\w+ ){{0,5}}\w*{_NOT} (?:be )?(?:found|exist|possible|reach|connected)"
    rf"|\b(?:[ui]nsolve?able|{_END} (?:\w+ ){{0,2}}unreachable)\b"
    r"|(?:^\W*|\b(?:an|maze|escape) (?:is )?)(?:impossible|not possible|unreachable)(?: maze)?\W*$"
)
_SEQUEL = re.compile(
    r"\w*+\s*+(?:$|[^\w\s]|(?:found|detected|exists?|possible|available|leads?|connects?|is|was|were|can"
    r"|could|has|at all|for|in|to|from|of|out|between|through|after|using|that|th[ei]s?|maze)\b)"
)
"""What may follow a wording. Any other word changes its sense, as in "no path shorter than this"."""
_OTHER_SUBJECT = re.compile(r"\w*\s*[:=]\s*(?:0|false|no|\S+\.\w+)\W*$|\.\w| to file\b")
"""After a wording, this shows it to be the label of a value, or to be about a file."""
_DOUBT = re.compile(
    r"\?\s*\S|= ?[a-z]|(?<!after )\b(?:backtrack|trying)"
    r"|\b(?:if|whether|yet|here|this way|not un\w+|means|shorter|file not)\b"
)
"""With one of these, a wording is a question, a legend, or the running commentary of a search."""
_LABELLED_VALUE = re.compile(
    rf"(?<!no )\b(?:solved|solvable|{_PATH}(?: found| exists)?)"
    r"\"? ?[:=?] ?(?:false|no|none|null|\[\])(?:\W*$|,)"
    rf"|\b(?:solutions|paths)(?: found)? ?[:=] ?0\W*$|\b{_PATH} length ?[:=] ?-1\W*$"
)
_LIKELY = re.compile(
    r"(?:^|\b(?:is|am|are|was) |'m |'re )(?:trapped|stuck|blocked|unsolved)\b"
    rf"|\bmaze (?:\w+ )?{_NOT} be (?:completed|finished)|{_NOT} (?:find|reach|get to) the \w+\W*$"
    rf"|(?:^\W*(?:result|found)|(?<!no ){_PATH}(?: length)?)(?: ?[:=]| is) ?(?:false|-1)\W*$"
    r"|^\W*(?:(?:search )?fail(?:ed|ure)?|not found|unsuccessful|(?:maze )?unsolved)\W*$"
)
"""These are claims only at the end of an output, and they never outweigh a path."""
_LAST_LINES = 5
_VALUES = frozenset({"no", "none", "null", "(null)", "false", "[]", "()", "-1", "optional.empty"})
_SUCCESS = re.compile(
    rf"\W*(?:(?:the )?(?:maze )?(?:is |was )?solved|{_PATH} found|found (?:a|the) {_PATH})[.!]*"
)
_PAIR = re.compile(r"[(\[] ?(-?\d{1,9}) ?, ?(-?\d{1,9}) ?[)\]]")
_NEGATIVE = re.compile(r"no|n'?t|never|un|without|in?sol|impos|fail|false|null|\[]|\b0|-1")
"""A quick first test, which most lines fail."""
_LONGEST_SENTENCE = 300


def find_claim(lines: Sequence[str], maze: Maze, declared: Sequence[str]) -> NoSolution | None:
    """The last claim, unless a later line takes it back."""
    ends = {maze.position(cell) for cell in (start_of(maze), *maze.goals)}
    seen = set()
    for at in reversed(range(len(lines))):
        if lines[at] in seen:  # A flood repeats its lines.
            continue
        seen.add(lines[at])
        line = _plain(lines[at])
        if is_declared(line, declared):
            return NoSolution(at, line, is_plain=True)
        if _SUCCESS.fullmatch(line):
            return None
        # A line that names one other cell tells of a dead end. Two may be the ends in another notation.
        cells = {(int(row), int(col)) for row, col in _PAIR.findall(line)}
        if _is_claim(line) and (cells <= ends or len(cells) > 1):
            may_be_commentary = sum(map(has_word, seen)) > 2 * _LAST_LINES  # Much text follows it.
            return NoSolution(at, line, is_plain=cells <= ends and not may_be_commentary)
        if (
            len(seen) <= _LAST_LINES
            and (_is_a_value(line) or _LIKELY.search(line))
            and not _DOUBT.search(line)
        ):
            return NoSolution(at, line, is_plain=False)
    return None


def _is_a_value(line: str) -> bool:
    """A function may return two, as in (False, []). But (-1, -1) may be a position."""
    parts = re.split(",? ", line.removeprefix("(").removesuffix(")"))
    return line in _VALUES or (len(parts) == 2 and parts != ["-1", "-1"] and _VALUES.issuperset(parts))


def is_whole_claim(message: str, declared: Sequence[str]) -> bool:
    """Whether the message of an exception is the claim, and nothing else."""
    message = _plain(message)
    return is_declared(message, declared) or (
        bool(re.fullmatch(r"[\w ',.!]{1,60}", _PAIR.sub("", message))) and _is_claim(message)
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
