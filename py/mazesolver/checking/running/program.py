"""Run a whole program on a maze file, and decide whether what it printed can be judged."""

import io
import shlex
import sys
from collections.abc import Callable
from contextlib import ExitStack

from ...decoding import decode
from ...maze import Maze, MazeError
from ..answers.claims import is_whole_claim
from ..check import check_output
from ..text import excerpt
from ..verdict import Verdict
from .console import Console, Keyboard, MazeFile, waiting
from .given import Given
from .runner import MAX_OUTPUT, NO_SOLVE, Run, Runner, needs_more_than_a_browser
from .source import StudentCode
from .stopping import Stop
from .surroundings import Folder, maze_everywhere, replaced
from .tracebacks import explain

OUTPUT_A_CELL = 60
"""A program may print so much more: the thin-wall printout, twice."""
MAX_ANIMATION = 2_000_000
"""And up to so much more again, if it prints the maze at every step."""

_NEVER_READ = (
    "The program never read the maze that it was given, so its answer may be for another. "
    "Make it read the file, or open the maze that it has."
)


class ProgramRunner(Runner):
    def __init__(
        self,
        source: StudentCode,
        maze: Maze,
        echo: Callable[[str], object] | None,
        given: Given,
        replies: list[str],
        arguments: str,
        wordings: tuple[str, ...],
    ) -> None:
        limit = MAX_OUTPUT + OUTPUT_A_CELL * maze.size + min(MAX_ANIMATION, 10 * maze.size**2)
        super().__init__(source, maze, Console(limit, echo), Run("program", given=given))
        self.given, self.wordings = given, wordings
        self.file = MazeFile("maze.txt" if given.name in source.modules else given.name, given.data)
        # The maze may have been opened from the program's own text.
        self.file.is_read = decode(given.data) in map(decode, source.modules.values())
        try:
            self.arguments = [word.replace("{maze}", self.file.name) for word in shlex.split(arguments)]
        except ValueError as error:
            raise MazeError(f"The arguments cannot be read: {error}.") from None
        self.replies = [reply.replace("{maze}", self.file.name) for reply in replies]
        self.keyboard = Keyboard(self.console, self.file, self.replies, source.opens_files)

    def execute(self, folder: Folder) -> None:
        sys.stdin = io.TextIOWrapper(io.BufferedReader(self.keyboard), "utf-8", "replace")
        mentioned = [*self.source.strings, *self.replies, *self.arguments]
        with ExitStack() as stack:
            stack.enter_context(replaced(sys, argv=[self.source.main, *self.arguments]))
            stack.enter_context(maze_everywhere(self.file, mentioned, self.built_ins))
            stack.enter_context(self.main_module(folder, "__main__"))

    def conclude(self, failure: BaseException | None) -> None:
        last_words = self._last_words(failure)
        if last_words is not None:
            self.result.output += last_words
            failure = None
        printed = "".join(self.console.out.texts) + (last_words or "")
        verdict = check_output(self.maze, printed, no_solution=self.wordings, maze_file=self.given.data)
        self.result.met_the_maze = self.file.is_read
        if reason := self._reason_not_to_judge(verdict, failure):
            self.note_failure(reason)
            if self.result.outcome == "waiting" and failure and not isinstance(failure, Stop):
                # Our reply may have caused the error, or it may be the program's own.
                self.result.error = explain(failure, self.source.modules).rstrip()
            return
        self.note_verdict(verdict)
        if self.missing or isinstance(failure, ModuleNotFoundError):
            name = getattr(self.missing[0] if self.missing else failure, "name", "")
            self.result.notes += (f"The package {name} is not here, but the answer did not need it.",)
        if self.given.note and verdict.status != "right":
            self.result.notes += (self.given.note,)

    def _last_words(self, failure: BaseException | None) -> str | None:
        """What a program gives to sys.exit, or raises, may be its answer. None for a real failure."""
        if isinstance(failure, SystemExit):
            return f"\n{failure.code}" if isinstance(failure.code, str) else ""
        words = failure.args[0] if failure and len(failure.args) == 1 else None
        if type(words) is str and not isinstance(failure, Stop) and is_whole_claim(words, self.wordings):
            return f"\n{type(failure).__name__}: {words}"
        return None

    def _reason_not_to_judge(self, verdict: Verdict, failure: BaseException | None) -> BaseException | None:
        """An answer stands if all that went wrong after it was for want of a terminal or a package."""
        is_right = verdict.status == "right"
        has_answered = is_right or (verdict.status == "wrong" and verdict.fault != "no-path")
        prompt = self.keyboard.guessed_at
        if self.missing and not is_right and not (has_answered and isinstance(failure, NameError)):
            return self.missing[0]
        if isinstance(failure, Stop) and failure.outcome != "waiting":
            return failure
        # A reply of our own that is no number, or no choice of a menu, is not the program's fault.
        is_waiting = isinstance(failure, Stop | EOFError) or prompt is not None
        lacks_something = bool(failure and (self.missing or needs_more_than_a_browser(failure)))
        if failure and not is_waiting and not (lacks_something and has_answered):
            return failure
        if is_waiting and not (is_right or (has_answered and self.file.is_read)):
            return failure if isinstance(failure, Stop) else waiting(prompt or "")
        if is_right or self.file.is_read:
            return None
        if has_answered or self.console.out.texts:
            return Stop("unreadable", _NEVER_READ)
        if last_line := self.result.output.strip().rpartition("\n")[2]:
            return Stop(
                "unreadable", f'The program ended before it read the maze, with: "{excerpt(last_line)}"'
            )
        return Stop("crashed", NO_SOLVE)
