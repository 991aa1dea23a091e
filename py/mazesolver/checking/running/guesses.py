"""What to type for a user who has not said: the options in a menu, and the arguments in a usage message.

A guess may be wrong, so the caller must not blame the program for an error that follows one.
"""

import re
from collections.abc import Iterator, Sequence

PAUSE = re.compile(r"(?i)\b(?:press|hit) .{0,12}(?:enter|return|any key)")
_MENU_LINES = 40
_OPTION = re.compile(
    r"(?<![\w.,])(?P<key>\d{1,2}|[A-Za-z](?=[])]))"  # 1) Solve, [s] Solve, 1 - Solve, 1 for BFS
    r"(?:\s?[]).:=>-]+\s*| (?:for|to) )(?=(?P<label>[^\W\d].*))"
)
_CHOICES = re.compile(r"[\[(]([\w*-]+(?:(?: ?[/|] ?|,? or |, ?)[\w*-]+)+)[])]")  # (bfs/dfs), [y/n]
_OF_FILES = re.compile(r"(?i)file|load|read|\.txt")
_LEAVING = re.compile(r"(?i)\b(?:quit|exit)\b")

_OPTIONAL = re.compile(r"\[[^][]*\]")
_OPTIONAL_FLAG = re.compile(r"\[(-[\w-]+) ([^][ ]+)\]")
_FOR_OUTPUT = re.compile(r"(?i)-o |out")
_ONE_OF = re.compile(r"[{<(]([\w*-]+)(?:[,|/][\w*-]+)+[}>)]")  # {bfs,dfs}, <bfs|dfs>
_WORD = re.compile(r"<[^>]*>|\S+")
_ALGORITHM = re.compile(r"""(?i)["'](bfs|dfs|astar)["']""")
_FOR_AN_ALGORITHM = re.compile(r"(?i)(?!-).*(?:algo|method|strategy)")
_NAMES_A_FILE = re.compile(r"(?i)\.[a-z]{2,4}\b|file|maze|map|path|input")


def options_in(lines: list[str], maze_name: str) -> list[str]:
    """What the menu at the end of `lines` offers. The options that may lead to the maze come first."""
    if choices := _CHOICES.search(lines[-1]):
        return [word for word in re.findall(r"[\w*-]+", choices[1]) if word != "or"]
    labels = {each["key"]: each["label"] for line in lines[-_MENU_LINES:] for each in _OPTION.finditer(line)}

    def rank(key: str) -> tuple[bool, ...]:
        label = labels[key]
        return maze_name not in label, not _OF_FILES.search(label), bool(_LEAVING.search(label))

    return sorted(labels, key=rank) if len(labels) > 1 else []


def command_lines(main: str, texts: Sequence[str]) -> Iterator[str]:
    """The arguments that follow the main file's name in a usage message, a README or a comment."""
    name = re.escape(main.rpartition("/")[2])
    command = re.compile(rf"(?i)(?:python[\d.]*|py|usage:) +\S*{name} ([^`'\"#\n]+)")
    algorithm = _ALGORITHM.search("\n".join(texts))
    for text in texts:
        for shown in command.findall(re.sub(r"\n {8,}", " ", text)):  # argparse wraps a long usage.
            for line in (shown, _OPTIONAL_FLAG.sub(_filled_in, shown)):
                words = _WORD.findall(_ONE_OF.sub(r"\1", _OPTIONAL.sub("", line)))
                if algorithm:
                    words = [algorithm[1] if _FOR_AN_ALGORITHM.match(word) else word for word in words]
                yield " ".join(_with_the_maze(words))


def _filled_in(flag: re.Match[str]) -> str:
    """argparse shows a flag such as `[-i INPUT]` as optional, though the program may not run without it."""
    name, value = flag.groups()
    if _FOR_OUTPUT.search(flag[0]):
        return f"{name} out"
    if name in ("-i", "-f", "-m") and len(value) == 1:
        return f"{name} file"
    is_needed = _NAMES_A_FILE.search(value) or _FOR_AN_ALGORITHM.match(value) or _ONE_OF.match(value)
    return f"{name} {value}" if is_needed else ""


def _with_the_maze(words: list[str]) -> list[str]:
    at = next((at for at, word in enumerate(words) if word[0] != "-" and _NAMES_A_FILE.search(word)), None)
    return ["{maze}" if place == at else word for place, word in enumerate(words)]
