"""The teacher's commands, which build and run a submission."""

import os
import shlex
import shutil
from pathlib import Path
from typing import NamedTuple

from ..maze import MazeError
from . import layout

_SHELL_WORDS = {"&&", "||", "|", ";", "<", ">", ">>", "2>&1"}


class Language(NamedTuple):
    """How to build and run one kind of submission: a --language, or --build and --run."""

    pattern: str
    """It is for the submissions that have such a file."""
    builds: list[list[str]]
    run: list[str]

    @property
    def commands(self) -> list[list[str]]:
        return [*self.builds, self.run]

    @property
    def paths(self) -> list[str]:
        """What may be the name of a file or a folder in a submission, as in `-Iinclude` or `-cp lib:src`."""
        return layout.paths_in(word for words in self.commands for word in words[1:])

    def files(self, maze_name: str) -> list[str]:
        """What shows where a submission's program is: the pattern, or the files in the first command."""
        first = self.commands[0]
        if self.pattern or "make" in first[:1]:
            return [self.pattern or "[Mm]akefile"]
        named = [each for each in layout.files_named(first) if each != maze_name]
        return ["*.py"] if not named and "{main}" in first else named


def command(text: str) -> list[str]:
    """The words of a command. A fault here is the teacher's, and must not cost a student marks."""
    try:
        words = shlex.split(text.replace("\\", "\\\\") if os.name == "nt" else text)
    except ValueError as error:
        raise MazeError(f"The command {text!r} cannot be read: {str(error).lower()}.") from None
    if found := _SHELL_WORDS.intersection(words):
        raise MazeError(
            f"Commands run without a shell, so {min(found)} means nothing in {text!r}. Repeat --build "
            "for several steps, leave out {maze} to get the maze on standard input, or run a script."
        )
    if words and not is_submitted(program := words[0]) and not shutil.which(program):
        raise MazeError(
            f"There is no program called {program!r}. Install it or, for one in the submission, "
            f"write ./{Path(program).name}."
        )
    return words


def is_submitted(program: str) -> bool:
    """Whether a command's first word names something in the submission, and not an installed program."""
    return "{" in program or (bool(os.path.dirname(program)) and not os.path.isabs(program))
