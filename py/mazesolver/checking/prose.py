"""What a program says in words: that there is no solution, or that it has crashed.

A claim is a clause that says just that. It has the form of a denial, and no word from outside a small
vocabulary, so "unreachable statement" and "could not find path to file" are none.
"""

import re
from collections.abc import Iterator, Sequence

_ANSWER = r"(?:solutions?|solns?|paths?|routes?|way|exit|escape)"
_END = r"(?:exit|end|finish|goal|target|destination)"
_NOT = r"(?:\bnot|nt|\bcannot|\bnever|\bunable to|\bfailed to|\bno way to)"
_DENIAL = re.compile(
    rf"\bno (?:\w+ ){{0,2}}{_ANSWER}\b"
    rf"|{_NOT} (?:\w+ ){{0,3}}(?:solv|reach|escap|{_ANSWER}\b)"
    rf"|{_NOT} (?:find|get to) (?:the )?{_END}"
    rf"|\b(?:{_ANSWER}|{_END}) (?:\w+ ){{0,6}}\w*{_NOT} (?:be )?(?:found|exist|possible|determined)"
    r"|\b(?:[ui]nsol[vu]e?a?ble|unreachable|impossible)\b|^not possible\W*$"
)
_VOCABULARY = re.compile(
    rf"(?:(?:(?:{_END}|start|starting|ending|entrance|source)(?: (?:cell|square|node|location))?|{_ANSWER}"
    r"|[ui]nsol[vu]e?a?ble|unreachable|impossible|solv(?:e|ed|e?able)|reach(?:ed|able)?"
    r"|(?:is|was|were|are|has|have|does|do|did|could|ca|wo)(?:nt)?|can|cannot|will|be|been|not|no|never|unable"
    r"|failed|able|find|found|get|(?:exist|lead|connect|contain|seem|appear)s?|detected|determined|discovered"
    r"|possible|valid|available|legal|open|shortest|feasible|viable|clear|complete|such|any|at|all"
    r"|there|theres|the|this|that|a|an|you|your|it|its|i|we|sorry|unfortunately|sadly|alas|oops|so|therefore"
    r"|given|provided|specified|entered|loaded|current|input|particular|info|warning|error|result"
    r"|search|solver|program|algorithm|(?:depth|breadth) first|recursion|bfs|dfs|maze|labyrinth|grid|puzzle"
    r"|mouse|rat|robot|point|position|to|from|for|in|of|out|through|between|and|using|with"
    r"|s|e|f|g|file_|pair_|\d+(?: ?(?:ms|s|milliseconds|seconds|steps|moves))?)(?: |$))++"
)
_FILE = re.compile(r"(?<!\S)\S+\.(?:txt|maze?|csv|dat|in)\b")
_PAIR = re.compile(r"[(\[] ?-?\d+ ?, ?-?\d+ ?[)\]]")
_BETWEEN_CLAUSES = re.compile(r"[,;:.!?=>()\[\]—–]| - |\b(?=(?:after|because|since|within)\b)")
# The running commentary of a search, and a label with a value after it, only sound like the claim.
_NO_CLAIM = re.compile(
    r"\b(?:if|whether|yet|here|this way|trying|backing up)\b|(?<!after )\bbacktrack|\bfrom pair_(?! to)"
    r"|\b(?:through|to|at) pair_(?<!pair_ to pair_)(?<!start to pair_)|\bnot (?:un|im)"
    r"|\b(?:input|such) path|\bpath (?:was )?(?:given|provided|specified|entered|loaded)"  # That of a file.
    r"|(?:found|exists?|able|ible|solutions?|paths?|routes?) ?[:=?] ?(?:\d+|false|no|file_)\W*$"
    rf"|\bno {_ANSWER}\? \w"  # A question, which the program goes on to answer.
)
_NEGATIVE = re.compile(
    r"no(?!w|de)|n.?t\b|[ui]nsol|un[ar]|impos|never|fail|false|null|\[]|\b0|-1"
)  # A quick first test.
_RUN_TOGETHER = re.compile(rf"\b(?:no[_-]|no(?={_ANSWER})|(?:0|zero) (?={_ANSWER}))")
_EMPTY_VALUE = re.compile(
    rf"(?:^|[:>.\]] |{{)(?:(?:is|has|maze|the|shortest|{_ANSWER}|{_END}) )*"
    rf"(?:solved|solvable|found|exists|reachable|{_ANSWER}) ?[:=?] ?(?:false|no|none|null|\[\])(?:\W*$|,.*}})"
    r"|^(?:unsolvable|no solution) ?[:=?] ?(?:true|yes)\W*$"
    r"|^(?:number of |total )?(?:solutions|paths)(?: found)? ?[:=] ?0\W*$"
    rf"|^(?:shortest )?{_ANSWER} length ?[:=] ?-1\W*$"
)
_EMPTY_ANSWERS = {"none", "null", "(null)", "false", "[]", "()", "-1", "optional.empty"}
_SIGN_OFF = re.compile(r"(?i)\W*(?:$|(?:time|elapsed|took|done|press|process finished|goodbye|bye)\b)")
_SUCCESS = re.compile(
    rf"(?i)\W*(?:(?:the )?maze (?:is |was )?solved|solved|{_ANSWER} found|found (?:a|the) {_ANSWER})[.!]*"
)

_CRASH = re.compile(
    r"Traceback \(most recent call last\)|Exception in thread|Unhandled [Ee]xception"
    r"|(?:^|[\s.])[A-Z]\w*(?:Exception|Error)(?::|$)"
    r"|\.\w{1,5}(?::\d+){1,2}: (?:fatal )?error\b|Could not find or load main class|No such file or directory"
    r"|Segmentation fault|Bus error|core dumped|AddressSanitizer|stack smashing|terminate called"
    r"|Floating point exception|double free|free\(\): |malloc\(\): |Assertion .* failed|^Killed(?:: 9)?$"
    r"|undefined reference to|panicked at|^panic: "
    # What a program prints when it has caught an exception, or has no maze to work on.
    r"|out of bounds for length \d|index out of range$"
    r"|(?i:\b(?:error|not|cannot|n.t|unable to|failed to) (?:open|read|load)(?:ing)? (?:\w+ ){0,2}file\b"
    r"|\bfile not found)"
)
_WORD, _ALPHANUMERIC = re.compile("[A-Za-z][A-Za-z]"), re.compile("[A-Za-z0-9]")
_LONGEST_SENTENCE = 300


def find_claims(lines: Sequence[str]) -> list[int]:
    """The lines that say that there is no solution, and that no later line takes back."""
    known: dict[str, bool] = {}  # A flood repeats its lines.
    for _, sentence in (sentences := list(_sentences(lines))):
        if sentence not in known:
            known[sentence] = _is_claim(sentence)
    claims = [at for at, sentence in sentences if known[sentence]]
    is_taken_back = claims and any(map(_SUCCESS.fullmatch, lines[claims[-1] + 1 :]))
    return [] if is_taken_back else claims


def find_crash(lines: Sequence[str]) -> int | None:
    """The line that best says why the program, or its compiler, gave up."""
    reports = [at for at, sentence in _sentences(lines) if _CRASH.search(sentence)]
    return next((at for at in reports if "Traceback" not in lines[at]), reports[0] if reports else None)


def find_empty_answer(lines: Sequence[str]) -> int | None:
    """The last line before any sign-off, if it is what a function returns when it has found nothing."""
    last = next((at for at in reversed(range(len(lines))) if _says_something(lines[at])), None)
    return last if last is not None and lines[last].strip().lower() in _EMPTY_ANSWERS else None


def _says_something(line: str) -> bool:
    return line.strip() in _EMPTY_ANSWERS or not _SIGN_OFF.match(line)


def _sentences(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    for at, line in enumerate(lines):
        if (word := _WORD.search(line)) and (first := _ALPHANUMERIC.search(line, max(0, word.start() - 20))):
            yield at, line[first.start() : first.start() + _LONGEST_SENTENCE].strip()


def _is_claim(sentence: str) -> bool:
    sentence = " ".join(sentence.lower().split())
    if not _NEGATIVE.search(sentence):
        return False
    if _EMPTY_VALUE.search(sentence := re.sub("['’\"]", "", sentence)):
        return True
    sentence = _RUN_TOGETHER.sub("no ", sentence)
    if not _DENIAL.search(sentence := _PAIR.sub("pair_", _FILE.sub("file_", sentence))):
        return False
    clauses = (" ".join(re.findall(r"\w+", clause)) for clause in _BETWEEN_CLAUSES.split(sentence))
    return not _NO_CLAIM.search(sentence) and any(
        _DENIAL.search(clause) and _VOCABULARY.fullmatch(clause) for clause in clauses
    )
