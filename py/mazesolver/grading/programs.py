"""A submission that is a program, to build and run in scratch copies."""

import os
import re
import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from ..checking.answers.crashes import find_crash
from ..checking.cases.smallest import smallest_failing
from ..checking.running.program import OUTPUT_A_CELL
from ..checking.text import excerpt, lines_of
from ..formats import write
from ..maze import Maze, MazeError
from . import environment, layout
from .commands import Language
from .mains import Main, mains_in, needing_junit
from .processes import Finished, Workplace
from .results import Attempt, Test, abridged
from .work import Work, why

BUILD_SECONDS = 120
MAX_OUTPUT = 4_000_000
_BUILD_SCRIPTS = "*[Mm]akefile", "*.mk", "*.mak", "CMakeLists.txt", "*.sh"
_MOST_MAINS, _MAZES_FOR_MAINS = 8, 4


class Program(Work):
    def _prepare(self, folder: Path, tests: Sequence[Test]) -> None:
        self._root, self._main = folder, ""
        self._chosen, self._inner = self._language()
        inner = folder / self._inner
        for path in self.setup.added:
            layout.add(path, Path(os.path.abspath(path)).name, inner, follow_links=True)
        classpath = self.setup.variables.get("CLASSPATH", "")
        has_junit = _mentions([*self._chosen.commands, [classpath]], "junit")
        self._left_out = set() if has_junit else needing_junit(inner)
        self._has_sanitizer = _uses_sanitizer(self._chosen, inner)
        if not _mentions(self._chosen.commands, "{main}"):
            self._build()
            return
        mains = mains_in(inner)[:_MOST_MAINS]
        if not _mentions(self._chosen.builds, "{main}"):
            self._build()
        self._start_with(self._main_that_answers(mains, tests) if len(mains) > 1 else mains[0])
        self.grade.main = self._main.removeprefix("./")

    def _build(self) -> None:
        place = self._place(self._root.parent)
        for words in self._chosen.builds:
            _refuse_link(place.folder)
            built = self._execute(words, place, b"", max(BUILD_SECONDS, self.setup.timeout), MAX_OUTPUT)
            self.grade.build_seconds += built.seconds
            if built.status:
                raise MazeError(_build_failure(built))
        _refuse_link(place.folder)

    def _start_with(self, main: Main) -> None:
        self._main = main.word
        if _mentions(self._chosen.builds, "{main}"):
            self._build()

    def _main_that_answers(self, mains: list[Main], tests: Sequence[Test]) -> Main:
        """The first maze is an edge case, so if none is right on that, a few more are tried.

        A class's own test may print a path too, so a right answer counts before a wrong one. What is
        called a test is taken only if it is right, since some courses call the whole program a tester.
        """
        answering = []
        for test in tests[:_MAZES_FOR_MAINS]:
            for main in mains:
                try:
                    self._start_with(main)
                except MazeError:
                    continue
                outcome = self._attempt(test).outcome
                if outcome == "right":
                    return main
                if outcome == "wrong" and not main.is_test:
                    answering.append(main)
        return (answering or mains)[0]

    def _language(self) -> tuple[Language, Path]:
        """The commands that fit, and the folder for them: the one with the files that they name."""
        languages, root, maze_name = self.setup.languages, self._root, self.setup.maze_name
        for language in languages:  # What lies at the top comes before anything in a sub-folder.
            if any(layout.matches(pattern, root) for pattern in language.files(maze_name)):
                return language, layout.unwrapped(root, language.paths).relative_to(root)
        for language in languages:
            if found := layout.folder_with(root, language.files(maze_name)):
                return language, found.relative_to(root)
        # If the commands name only the teacher's files, the student's are told by their endings.
        endings = sorted({f"*{path.suffix}" for path in self.setup.added if path.suffix})
        if not languages[-1].pattern and (found := layout.folder_with(root, endings)):
            return languages[-1], found.relative_to(root)
        if languages[-1].pattern:
            raise MazeError(f"There is no file like {' or '.join(each.pattern for each in languages)}.")
        return languages[-1], Path()

    def _attempt(self, test: Test, timeout: float | None = None) -> Attempt:
        setup, timeout = self.setup, timeout or self.setup.timeout
        stdin = b"" if _mentions([self._chosen.run], "{maze}") else test.data
        if setup.typed:
            stdin = "".join(f"{line}\n" for line in setup.typed).replace("{maze}", setup.maze_name).encode()
        try:
            with TemporaryDirectory(dir=self._own_folder, ignore_cleanup_errors=True) as name:
                folder = shutil.copytree(self._root, Path(name, "work"), symlinks=True) / self._inner
                layout.room_for(setup.maze_name, folder).write_bytes(test.data)
                cap = MAX_OUTPUT + OUTPUT_A_CELL * test.maze.size
                run = self._execute(self._chosen.run, self._place(Path(name)), stdin, timeout, cap)
        except OSError as error:
            return Attempt(test, "crashed", f"It could not be started: {why(error)}")
        return self.rules.judge_run(test, run, timeout)

    def _place(self, private: Path) -> Workplace:
        folder = private / "work" / self._inner
        variables = environment.for_one_run(self.setup.variables, private, folder)
        return Workplace(folder, variables, private, self._has_sanitizer)

    def _execute(
        self, words: list[str], place: Workplace, stdin: bytes, seconds: float, cap: int
    ) -> Finished:
        """Wildcards are expanded here, since no shell does it."""
        folder = place.folder
        path = self.submission.path
        values = {
            "{maze}": self.setup.maze_name,
            "{main}": self._main,
            "{dir}": str(folder),
            "{submission}": path.name if path else self.submission.name,
        }
        filled = []
        for word in words:
            matches = layout.matches(word, folder) if "*" in word else []
            matches = [match for match in matches if Path(match) not in self._left_out] or matches
            if matches:  # A file called -o must not become an option.
                filled += [f"./{match}" if match[0] in "-@" else match for match in matches]
            else:
                filled.append(re.sub(r"\{\w+\}", lambda name: values.get(name[0], name[0]), word))
        return self.executor.run(filled, place, stdin, seconds, cap)

    def find_smallest(self, seconds: float) -> None:
        failures = [each for each in self.grade.for_the_student().failures if each.test.style]
        if not failures or self.grade.build_error:
            return
        # A wrong answer has the most to show, and a hang takes the longest to try.
        first = min(
            failures,
            key=lambda each: (each.outcome != "wrong", each.outcome == "timed-out", each.test.maze.size),
        )
        finished = [each.seconds for each in self.grade.results if each.outcome != "timed-out"]
        timeout = min(self.setup.timeout, round(1 + 3 * max(finished, default=self.setup.timeout), 1))
        results, style = {first.test.maze: first}, first.test.style
        assert style

        def fails(maze: Maze) -> bool:
            text = write(maze, style.dialect)
            results[maze] = self._attempt(Test("", text.encode(), maze, style), timeout)
            return results[maze].failure == first.failure

        smallest = results[smallest_failing(first.test.maze, fails, seconds, style.fit)]
        if not self.executor.processes.is_closed:  # Otherwise the failure may be that it was interrupted.
            self.grade.smallest = smallest


def _mentions(commands: Sequence[Sequence[str]], name: str) -> bool:
    return any(name in word for words in commands for word in words)


def _uses_sanitizer(language: Language, folder: Path) -> bool:
    scripts = [folder / name for pattern in _BUILD_SCRIPTS for name in layout.matches(pattern, folder)]
    return _mentions(language.builds, "-fsanitize") or any(
        b"-fsanitize" in script.read_bytes() for script in scripts if layout.is_own_file(script, folder)
    )


def _refuse_link(folder: Path) -> None:
    """To copy such a folder would fetch what the program itself cannot reach."""
    if folder.resolve() != folder:
        raise MazeError("The build put a link in place of its own folder.")


def _build_failure(built: Finished) -> str:
    log = abridged(built.stdout + built.stderr)
    lines = lines_of(log.strip())
    cause = f"it {built.cut}." if built.cut else excerpt(lines[find_crash(lines) or 0])
    return f"The build failed: {cause or f'exit status {built.status}.'}\n{log}"
