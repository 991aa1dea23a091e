"""Grade a whole class, several runs at a time, and keep what is finished if that is interrupted."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from typing import Any

from ..checking.text import excerpt
from ..maze import MazeError
from . import environment
from .commands import is_submitted
from .executor import Executor, open_executor
from .printouts import Printouts
from .processes import Finished, Workplace
from .programs import Program
from .results import Attempt, Grade, Test
from .submissions import Submission
from .work import GradingSetup, Work

_PROBE_SECONDS, _PROBE_BYTES = 60, 10_000
_WAKE_SECONDS = 0.1


def grade_all(
    submissions: Sequence[Submission],
    tests: Sequence[Test],
    setup: GradingSetup,
    show_progress: Callable[[str], None],
    tell: Callable[[str], None],
) -> tuple[list[Grade], bool]:
    """The grades that were finished, and whether grading was interrupted."""

    def finish(stage: str, futures: Sequence[Future[Any]]) -> None:
        pending = set(futures)
        while pending:
            # Ctrl+C may land on another thread, and is then noticed only when this one wakes.
            done, pending = wait(pending, _WAKE_SECONDS)
            for future in done:
                future.result()
            show_progress(f"{stage}: {len(futures) - len(pending):,} of {len(futures):,}" if pending else "")

    with open_executor(setup.jobs, setup.policy) as executor:
        if executor.confinement.note:
            tell(executor.confinement.note)
        if setup.policy:
            _check_toolchain(setup, executor)
        pool = executor.pool
        kind: type[Work] = Program if setup.languages else Printouts
        works = [kind(submission, setup, executor) for submission in submissions]
        runs: dict[Work, list[Future[Attempt]]] = {}
        try:
            finish("Building", [pool.submit(work.prepare, tests) for work in works])
            for work in works:
                runs[work] = [pool.submit(work.attempt, test) for test in tests]
            finish("Running", [run for own in runs.values() for run in own])
            grades = _finished(runs)
            if setup.search_seconds:
                programs = [work for work in works if isinstance(work, Program)]
                searches = [pool.submit(each.find_smallest, setup.search_seconds) for each in programs]
                finish("Finding small mazes", searches)
        except KeyboardInterrupt:
            # They are taken before the programs are ended, so that no run that was cut short counts.
            return _finished(runs), True
    return grades, False


def _check_toolchain(setup: GradingSetup, executor: Executor) -> None:
    """A compiler that is out of the programs' reach must not cost the class its marks."""
    private = executor.new_folder()
    place = Workplace(private, environment.for_one_run(setup.variables, private, private), private)

    def tried(script: str, word: str) -> Finished:
        return executor.run(["/bin/sh", "-c", script, word], place, b"", _PROBE_SECONDS, _PROBE_BYTES)

    entered = tried('cd "$0"', str(private))
    if entered.status:
        said = excerpt(entered.stderr.decode(errors="replace"))
        raise MazeError(f"No confined program can start. Check TMPDIR and --memory. {said}")
    programs = {words[0] for language in setup.languages for words in language.commands}
    for program in sorted(programs):
        if not is_submitted(program) and tried('command -v "$0"', program).status:
            raise MazeError(f"A confined program cannot reach {program}. {executor.confinement.advice}")


def _finished(runs: dict[Work, list[Future[Attempt]]]) -> list[Grade]:
    whole = {work: own for work, own in runs.items() if all(run.done() for run in own)}
    return [work.finish([run.result() for run in own]) for work, own in whole.items()]
