"""Run a whole program on a maze file, and decide whether what it printed can be judged."""

import io
import re
import shlex
import sys
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from time import perf_counter
from typing import NamedTuple

from ...maze import Maze, MazeError, Position
from ..answers.claims import is_whole_claim
from ..check import check_output
from ..text import excerpt
from ..verdict import PRINT_THIS, Verdict, in_doubt, unreadable
from .console import MAX_OUTPUT, Console
from .disk import Disk
from .given import ENDS_UNTOLD, Given
from .keyboard import Keyboard, Prompt
from .readings import Candidate, candidates
from .runner import NO_SOLVE, Aids, Runner, is_answer, needs_more_than_a_browser
from .source import StudentCode
from .stopping import Stop
from .surroundings import Folder, replaced
from .tracebacks import explain, place_of
from .variables import Variables

OUTPUT_A_CELL = 60
"""An answer may be so much longer than MAX_OUTPUT: the thin-wall printout, twice."""
MAX_ANIMATION = 30_000_000
"""A program may print the maze at every step. Only the end of that is judged."""

_GIVE_ARGUMENTS = "The program seems to need other arguments. Type them, with {maze} for the maze's file."
_NEVER_READ = (
    "The program never read the open maze, so an answer may be for another. "
    "Make it read the file, or open the maze that it has."
)
_NEVER_CALLED = "The program read no maze and printed nothing. See that its main code is called."
_OTHER_FORMAT = "It got the maze in the course's format. If it expects another, open a maze file of its own."
_UNSETTLED = (
    "The program ran, but its maze file leaves the walls or the ends open, and no likely reading shows a "
    "legal path. Answer any question about the file, place the start and the goal, and run it again."
)
_NOTHING = unreadable("nothing-found", f"No answer was found in this output. {PRINT_THIS}")
_BORNE_OUT = (
    "The file leaves the walls or the ends open. The maze now shows the reading that the answer fits: "
    "see that it is the one you meant."
)
_FROM_A_VARIABLE = "No printed path was found, and pictures are not checked. This one is in its variable {}."
_SECONDS_FOR_READINGS, _STDERR = 2, "standard error"
_USAGE = re.compile(r"(?m)^usage: ")
"""argparse may open the maze before it refuses the other arguments."""
_NUMBER = re.compile(r"\b\d{1,5}\b")
_NO_ANSWER = {"nothing-found", "no-path"}
_FAULTS_OF_ENDS = ("wrong-start", "wrong-end", "false-no-solution", "stray", "branch", "gap")


class Invocation(NamedTuple):
    given: Given
    arguments: str
    replies: list[str]
    no_solution: tuple[str, ...]
    is_guess: bool = False
    """Whether the arguments are ours, and not the user's."""


class ProgramRunner(Runner):
    def __init__(
        self, source: StudentCode, maze: Maze, console: Console, aids: Aids, call: Invocation
    ) -> None:
        super().__init__(source, maze, console, aids)
        self.call, self.result.kind, self.result.given = call, "program", call.given
        self.disk = Disk(source, call.given, console, aids.maze_stands_in)
        self.keyboard = Keyboard(console, self.disk, call.replies, source.opens_files)
        self._borne_out: Candidate | None = None
        self._variables = Variables()
        try:
            # Windows' backslashes part folders, and escape nothing.
            words = shlex.split(call.arguments.replace("\\", "/"))
        except ValueError as error:
            raise MazeError(f"The arguments cannot be read: {error}.") from None
        self.argv = [source.main, *(word.replace("{maze}", self.disk.name) for word in words)]

    def execute(self, folder: Folder) -> None:
        sys.stdin = io.TextIOWrapper(io.BufferedReader(self.keyboard), "utf-8", "replace")
        with (
            replaced(sys, argv=self.argv),
            self.disk.serving(folder.path, self.built_ins),
            self._variables.keeping(self.built_ins) if self.aids.keeps_variables else nullcontext(),
            self.main_module(folder, "__main__"),
        ):
            pass

    def conclude(self, failure: BaseException | None) -> None:
        failure = self._unless_last_words(failure)
        if isinstance(failure, EOFError):
            failure = Prompt("", 0, 0).unanswered()
        self.result.met_the_maze = self.disk.has_read_maze
        self.result.replies = tuple(self.keyboard.replies)
        if self.disk.names("other maze", "missing"):
            self.next_aids = self.next_aids._replace(maze_stands_in=True)
        if names := [name for name in self.disk.names("maze") if name != self.disk.name]:
            self.result.notes += (f"It was given the open maze when it asked for {', '.join(names)}.",)
        guessed = self.keyboard.doubtful
        for prompt in guessed:  # A menu goes on after its answer. If that was right, the run ends there.
            if self._is_earned(verdict := self._verdict(prompt.moment), prompt.moment):
                self._cut_at(prompt)
                self._note_answer(verdict)
                return
        verdict = self._verdict()
        if self._may_hold_a_path(verdict) and not self._is_own_fault(failure):
            self.next_aids = self.next_aids._replace(keeps_variables=True)
            verdict = self._right_variable() or verdict
        dummy_used = self.dummies.first_used
        if self._is_earned(verdict, self.console.now) and not self._is_own_fault(failure):
            self._note_answer(verdict)
        # What followed a guess of ours, or a dummy, is not held against the program.
        elif guessed and (dummy_used is None or guessed[0].moment <= dummy_used):
            self._cut_at(guessed[0])
            self._judge(self._verdict(guessed[0].moment), guessed[0].unanswered())
        elif dummy_used is not None:
            self._judge(self._verdict(dummy_used), self.aids.missing[0])
        else:
            self._judge(verdict, failure)

    def _unless_last_words(self, failure: BaseException | None) -> BaseException | None:
        """What a program gives to sys.exit, or raises, may be its answer. Then it counts as printed."""
        words = failure.args[0] if failure and len(failure.args) == 1 else None
        words = words if type(words) is str and not isinstance(failure, Stop) else ""
        if isinstance(failure, SystemExit):
            last_line = words
        elif words and is_whole_claim(words, self.call.no_solution):
            last_line = f"{type(failure).__name__}: {words}"
        else:
            return failure
        if last_line:
            self.console.add("stdout", f"\n{last_line}")
            self.result.output = self.console.shown()
        return None

    def _verdict(self, until: int | None = None) -> Verdict:
        """On what it printed about the open maze or, if that is no answer, on what else it wrote."""
        since, until = self._about_the_maze(self.console.now if until is None else until)
        verdict = self._check(self.console.printed(since, until))
        if is_answer(verdict) or verdict.fault == "unsettled":
            return verdict
        texts = {each.path.name: text for each, text in self.disk.written if since <= each.moment <= until}
        texts[_STDERR] = self.console.printed(since, until, "stderr")
        for name, text in texts.items():
            other = self._check(text)
            other = replace(other, notes=(f"The answer is what it wrote to {name}.", *other.notes))
            if other.status == "right":
                return other
            if name != _STDERR and verdict.fault in _NO_ANSWER and other.fault not in _NO_ANSWER:
                verdict = other
        return verdict

    def _is_earned(self, verdict: Verdict, moment: int) -> bool:
        """A legal path proves itself. "No solution" may be luck, if the maze was unread or a dummy used."""
        dummy_used = self.dummies.first_used
        is_unaided = dummy_used is None or dummy_used >= moment
        return verdict.status == "right" and (bool(verdict.path) or (self.disk.has_read_maze and is_unaided))

    def _may_hold_a_path(self, verdict: Verdict) -> bool:
        """Only if it printed no answer, and either drew with a dummy or has no prompt left to answer."""
        if verdict.fault not in _NO_ANSWER or not self.disk.has_read_maze:
            return False
        used_a_dummy = self.dummies.first_used is not None
        return used_a_dummy or (verdict.status == "unreadable" and not self.keyboard.doubtful)

    def _right_variable(self) -> Verdict | None:
        """A path that a dummy may have drawn, or whose length it printed. A list is never called wrong."""
        numbers = set(map(int, _NUMBER.findall(self.result.output)))
        answers = {f"Path: {list(cells)}": name for cells, name in self._variables.paths.items()}
        if any(self._check(answer).status != "right" for answer in answers):
            return None  # The broken one may be what it shows.
        for answer, name in answers.items():
            verdict = self._check(answer)
            if self.dummies.first_used is not None or numbers & {len(verdict.path), len(verdict.path) - 1}:
                return replace(verdict, notes=(_FROM_A_VARIABLE.format(name), *verdict.notes))
        return None

    def _about_the_maze(self, until: int) -> tuple[int, int]:
        """The moments between which a program that solves several mazes was at work on the open one."""
        others = [access.moment for access in self.disk.accesses if access.kind == "other maze"]
        if not others:
            return 0, until
        since = next((access.moment for access in self.disk.accesses if access.kind == "maze"), until)
        return since, min([until, *(moment for moment in others if moment > since)])

    def _check(self, text: str) -> Verdict:
        longest = 5 * MAX_OUTPUT + OUTPUT_A_CELL * self.maze.size
        text = text if len(text) <= longest else text[-longest:].partition("\n")[2]
        given, self._borne_out = self.call.given, None
        if not text.strip():
            return _NOTHING
        check = partial(check_output, output=text, no_solution=self.call.no_solution, maze_file=given.data)
        verdict = check(self.maze) if given.is_settled else unreadable("unsettled", _UNSETTLED)
        if verdict.status == "right" or given.open_options is None or not self.disk.has_read_maze:
            return verdict
        deadline = min(perf_counter() + _SECONDS_FOR_READINGS, self.deadline)
        faults = set()
        for candidate in candidates(given.data, given.open_options, self._named_positions()):
            other = check(candidate.maze)
            if other.status == "right" and other.path:
                self._borne_out = candidate
                return other
            faults.add(other.fault)
            if perf_counter() > deadline:
                break
        has_no_answer = "no-path" in faults or faults == {"nothing-found"}
        return _NOTHING if has_no_answer and not given.is_settled else verdict

    def _named_positions(self) -> list[Position]:
        """The last four numbers that the user typed, as two cells, and then the pairs in the code."""
        typed = " ".join([self.call.arguments, *self.call.replies])
        numbers = [int(number) for number in _NUMBER.findall(typed)[-4:]]
        return [*zip(numbers[::2], numbers[1::2], strict=False), *self.source.positions]

    def _cut_at(self, prompt: Prompt) -> None:
        self.result.output = self.console.shown(prompt.moment)
        self.result.replies = tuple(self.keyboard.replies[: prompt.replies_before])

    def _note_answer(self, verdict: Verdict) -> None:
        typed, guessed = self.result.replies, {prompt.replies_before for prompt in self.keyboard.doubtful}
        if replies := ", ".join(reply or "Enter" for at, reply in enumerate(typed) if at in guessed):
            self.result.notes += (f"The page replied {replies} for you. Type other replies to try the rest.",)
        if verdict.fault in _FAULTS_OF_ENDS and verdict.status == "wrong" and not self.call.given.tells_ends:
            verdict = in_doubt(verdict, ENDS_UNTOLD)
        self.note_verdict(verdict)
        if verdict.status == "right" and self._borne_out:
            self.result.reading = self._borne_out
            self.result.notes = (_BORNE_OUT, *self.result.notes)
        for access, text in self.disk.written:
            self.result.output += f"\nIt wrote {access.path.name}:\n{text[: MAX_OUTPUT // 2]}"

    def _is_own_fault(self, failure: BaseException | None) -> bool:
        """An answer stands if all that went wrong after it came from the browser, a guess or another maze."""
        is_waiting = isinstance(failure, Stop) and failure.outcome == "waiting"
        if not failure or is_waiting or needs_more_than_a_browser(failure):
            return False
        is_aided = self.keyboard.doubtful or self.dummies.first_used is not None
        read = [access.kind for access in self.disk.accesses if access.kind != "written"]
        return not is_aided and read[-1:] not in (["other maze"], ["missing"])

    def _judge(self, verdict: Verdict, failure: BaseException | None) -> None:
        """Its answer if that stands, or else the likeliest reason that there is none."""
        has_read = self.disk.has_read_maze
        has_ended = not failure and not (self.call.is_guess and _USAGE.search(self.result.output))
        may_be_misled = not has_read and self.disk.names("other")  # It took another file for the maze.
        answer_stands = is_answer(verdict) and not self._is_own_fault(failure)
        if has_read and (has_ended or answer_stands):
            self._note_answer(verdict)
        elif self._may_lack_arguments(failure):
            self.note_failure(Stop("waiting", _GIVE_ARGUMENTS))
            self.result.wants = "arguments"
            self._show(failure)
        elif isinstance(failure, Stop) and failure.outcome == "waiting":
            self.note_failure(failure)
            self.result.wants = "reply"
        elif failure and (not may_be_misled or needs_more_than_a_browser(failure)):
            self.note_failure(failure)
            if has_read and self.result.outcome == "crashed" and self.call.given.form == "course":
                self.result.notes += (_OTHER_FORMAT,)
        else:
            self.note_failure(self._why_unread())
            self._show(failure)

    def _show(self, failure: BaseException | None) -> None:
        """An error that may be the program's own, or may come from what it was given."""
        if failure and not isinstance(failure, Stop):
            self.result.error = explain(failure, self.source.modules).rstrip()

    def _may_lack_arguments(self, failure: BaseException | None) -> bool:
        """It ended with no answer, failed before it read the maze, or failed on a line that uses argv."""
        has_other_cause = isinstance(failure, Stop | SyntaxError | NameError | ImportError)
        if has_other_cause or not (self.call.is_guess and self.source.takes_arguments):
            return False
        place = failure and place_of(failure, self.source.modules)
        line = self.source.files[place[0]].split("\n")[place[1] - 1] if place else ""
        return "argv" in line or not failure or not self.disk.has_read_maze

    def _why_unread(self) -> Stop:
        if (name := self.disk.name) in self.disk.names("written"):
            return Stop("unreadable", f"The program wrote over {name}, so it never read the open maze.")
        if names := ", ".join(self.disk.names("other", "other maze")):
            return Stop("unreadable", f"The program read {names}, and never the open maze, {name}.")
        if last_line := excerpt(self.result.output.strip().rpartition("\n")[2]):
            return Stop("unreadable", f'{_NEVER_READ} Its last line is: "{last_line}"')
        if self.source.opens_files:
            return Stop("unreadable", _NEVER_CALLED)
        return Stop("crashed", NO_SOLVE)
