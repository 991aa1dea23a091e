"""What programs and saved printouts share: each is prepared once, and then tried on every maze."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..checking.text import excerpt
from ..maze import MazeError
from .commands import Language
from .confinement import Policy
from .executor import Executor
from .results import Attempt, Grade, Rules, Test
from .submissions import Submission


@dataclass(frozen=True)
class GradingSetup:
    languages: Sequence[Language]
    rules: Rules
    timeout: float
    maze_name: str
    typed: Sequence[str]
    """Lines for standard input, in place of the maze."""
    added: Sequence[Path]
    """The teacher's files and folders, for every submission."""
    variables: Mapping[str, str]
    """What is passed on from the teacher's environment."""
    policy: Policy | None
    """None if nothing is to be confined."""
    jobs: int | None
    search_seconds: float
    """For each smallest failing maze."""


class Work(ABC):
    def __init__(self, submission: Submission, setup: GradingSetup, executor: Executor) -> None:
        self.submission, self.setup = submission, setup
        self.grade = Grade(submission.name, id=submission.id, is_late=submission.is_late)
        self.rules, self.executor = setup.rules, executor

    def prepare(self, tests: Sequence[Test]) -> None:
        self._own_folder = self.executor.new_folder()
        folder = self._own_folder / "build" / "work"
        try:
            folder.parent.mkdir(mode=0o700)
            self.submission.unpack(folder)
            self._prepare(folder, tests)
        except MazeError as error:
            self.grade.build_error = str(error)
        except OSError as error:
            self.grade.build_error = f"The build could not start: {why(error)}"
        except Exception as error:  # One odd submission must not stop the class.
            self.grade.build_error = f"The submission could not be prepared: {excerpt(repr(error))}"

    def attempt(self, test: Test) -> Attempt:
        if self.grade.build_error:
            return Attempt(test, "build-failed", self.grade.build_error.partition("\n")[0])
        return self._attempt(test)

    def finish(self, results: Sequence[Attempt]) -> Grade:
        """A mark that has drawn a right path on one maze settles the drawings that were unclear on others."""
        verdicts = [each.verdict for each in results if each.verdict and each.verdict.status == "right"]
        self.rules = replace(self.rules, path_marks="".join(each.mark for each in verdicts))
        self.grade.results = [
            each.judge_again(self.rules) if each.judge_again and self.rules.path_marks else each
            for each in results
        ]
        return self.grade

    @abstractmethod
    def _prepare(self, folder: Path, tests: Sequence[Test]) -> None: ...

    @abstractmethod
    def _attempt(self, test: Test) -> Attempt: ...


def why(error: OSError) -> str:
    name = f"{excerpt(Path(error.filename).name)}: " if error.filename else ""
    return f"{name}{error.strerror or 'some of its files cannot be copied'}."
