"""What a program says in words: that there is no solution, or that it has crashed.

A claim is a clause that says just that. It has the form of a denial, and no word from outside a small
vocabulary, so "unreachable statement" and "could not find path to file" are none.
"""

import re
from collections.abc import Iterator, Sequence

_ANSWER = r"(?:solutions?|paths?|routes?|way|exit|escape)"
_END = r"(?:exit|end|finish|goal|target|destination)"
_NOT = r"(?:\bnot|nt|\bcannot|\bnever|\bunable to|\bfailed to|\bno way to)"
_DENIAL = re.compile(
    rf"\bno (?:\w+ ){{0,2}}{_ANSWER}\b"
    rf"|{_NOT} (?:\w+ ){{0,3}}(?:solv|reach|escap|{_ANSWER}\b)"
    rf"|{_NOT} (?:find|get to) (?:the )?{_END}"
    rf"|\b(?:{_ANSWER}|{_END}) (?:\w+ ){{0,6}}\w*{_NOT} (?:be )?(?:found|exist|possible)"
    r"|\b(?:[ui]nsol[vu]e?a?ble|unreachable|impossible)\b"
)
_VOCABULARY = re.compile(
    rf"(?:(?:{_ANSWER}|{_END}|[ui]nsol[vu]e?a?ble|unreachable|impossible|solv(?:e|ed|e?able)|reach(?:ed|able)?"
    r"|(?:is|was|are|has|have|does|do|did|could|ca|wo)(?:nt)?|can|cannot|will|be|been|not|no|never|unable|failed"
    r"|find|found|get|exists?|leads?|connects?|possible|valid|available|legal|open|shortest|such|any|at|all"
    r"|there|theres|the|this|that|a|an|your|given|current|input|it|its|i|we|sorry|unfortunately|sadly|alas|so"
    r"|search|solver|bfs|dfs|maze|labyrinth|grid|puzzle|start|starting|ending|entrance|source|point|position"
    r"|to|from|for|in|of|out|through|between|and|s|e|f|g|file_|pair_|\d+)(?: |$))++"
)
_FILE = re.compile(r"(?<!\S)\S+\.(?:txt|maze?|csv|dat|in)\b")
_PAIR = re.compile(r"[(\[] ?-?\d+ ?, ?-?\d+ ?[)\]]")
_BETWEEN_CLAUSES = re.compile(r"[,;:.!?=>()\[\]—–]| - |\b(?=(?:after|because|since|within)\b)")
# The running commentary of a search, and a label with a value after it, only sound like the claim.
_NO_CLAIM = re.compile(
    r"\b(?:if|whether|yet|here|this way|trying|backing up)\b|(?<!after )\bbacktrack|\bfrom pair_(?! to)"
    r"|\b(?:through|to|at) pair_(?<!pair_ to pair_)(?<!start to pair_)|\bnot (?:un|im)"
    r"|(?:found|exists?|able|ible|solutions?|paths?|routes?) ?[:=?] ?(?:\d+|false|no|file_)\W*$"
)
_NEGATIVE = re.compile(
    r"no(?!w|de)|n.?t\b|[ui]nsol|un[ar]|impos|never|fail|false|null|\[]"
)  # A quick first test.
_EMPTY_VALUE = re.compile(
    rf"(?:^|[:>] )(?:(?:is|has|maze|the|shortest|{_ANSWER}|{_END}) )*"
    rf"(?:solved|solvable|found|exists|reachable|{_ANSWER}) ?[:=?] ?(?:false|no|none|null|\[\])\W*$"
    r"|^(?:unsolvable|no solution) ?[:=?] ?(?:true|yes)\W*$"
)
_EMPTY_ANSWERS = {"none", "null", "false", "[]", "()", "-1"}

_CRASH = re.compile(
    r"Traceback \(most recent call last\)|Exception in thread|Unhandled [Ee]xception"
    r"|(?:^|[\s.])[A-Z]\w*(?:Exception|Error)(?::|$)"
    r"|\.\w{1,5}(?::\d+){1,2}: (?:fatal )?error\b|Could not find or load main class|No such file or directory"
    r"|Segmentation fault|Bus error|core dumped|AddressSanitizer|stack smashing|terminate called"
    r"|panicked at|^panic: "
)
_WORD = re.compile("[A-Za-z]{2}")
_LONGEST_SENTENCE = 300


def find_claims(lines: Sequence[str]) -> list[int]:
    """The lines that say that there is no solution."""
    known: dict[str, bool] = {}  # A flood repeats its lines.
    for _, sentence in (sentences := list(_sentences(lines))):
        if sentence not in known:
            known[sentence] = _is_claim(sentence)
    return [at for at, sentence in sentences if known[sentence]]


def find_crash(lines: Sequence[str]) -> int | None:
    """The line that best says why the program, or its compiler, gave up."""
    reports = [at for at, sentence in _sentences(lines) if _CRASH.search(sentence)]
    return next((at for at in reports if "Traceback" not in lines[at]), reports[0] if reports else None)


def find_empty_answer(lines: Sequence[str]) -> int | None:
    """The last line printed, if it is what a function returns when it has found nothing."""
    last = next((at for at in reversed(range(len(lines))) if lines[at].strip()), None)
    return last if last is not None and lines[last].strip().lower() in _EMPTY_ANSWERS else None


def _sentences(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    for at, line in enumerate(lines):
        if word := _WORD.search(line):
            begin = max(0, word.start() - 1)
            yield at, line[begin : begin + _LONGEST_SENTENCE].strip()


def _is_claim(sentence: str) -> bool:
    sentence = " ".join(sentence.lower().split())
    if not _NEGATIVE.search(sentence):
        return False
    if _EMPTY_VALUE.search(sentence):
        return True
    sentence = re.sub("['’]", "", sentence).replace("no_", "no ").replace("no-", "no ")
    if not _DENIAL.search(sentence := _PAIR.sub("pair_", _FILE.sub("file_", sentence))):
        return False
    clauses = (" ".join(re.findall(r"\w+", clause)) for clause in _BETWEEN_CLAUSES.split(sentence))
    return not _NO_CLAIM.search(sentence) and any(
        _DENIAL.search(clause) and _VOCABULARY.fullmatch(clause) for clause in clauses
    )
