"""A submission that is a folder of saved printouts."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import cast

from ..formats.cells.values import contents
from ..maze import MazeError
from . import layout
from .maze_sets import EXPECTED
from .results import Attempt, Test
from .work import Work


class Printouts(Work):
    def _prepare(self, folder: Path, tests: Sequence[Test]) -> None:
        """A file belongs to the longest maze name that is a whole part of its own or its folder's."""
        self._files: dict[str, list[Path]] = {test.name: [] for test in tests}
        stems = {name: re.escape(Path(name).stem) for name in sorted(self._files, key=len, reverse=True)}
        path = self.submission.path
        is_one_file = path.is_file() if path else len(layout.listed(folder)) == 1
        only = tests[0].name if len(tests) == 1 and is_one_file else None
        for file in map(Path, layout.matches("**", folder)):
            if EXPECTED in file.parts[:-1]:  # It was handed out, so it is not the student's work.
                continue
            named = (
                name
                for part in reversed(file.parts)
                for name in stems
                if re.search(rf"(?i)(?<![^\W_]){stems[name]}(?![^\W_])", part)
            )
            if (name := next(named, only)) and layout.is_own_file(folder / file, folder):
                self._files[name].append(folder / file)

    def _attempt(self, test: Test) -> Attempt:
        try:
            saved = {file: cast(bytes, contents(file)) for file in self._files[test.name]}
        except MazeError as error:
            return Attempt(test, "unreadable", str(error))
        printouts = {data: file.name for file, data in saved.items() if data.split() != test.data.split()}
        if len(printouts) == 1:
            return self.rules.judge_printout(test, *printouts)
        if printouts:
            return Attempt(
                test, "unreadable", f"Several files may be its printout: {', '.join(printouts.values())}."
            )
        missing = f"There is no printout with {Path(test.name).stem} in its name"
        return Attempt(test, "unreadable", f"{missing}, outside any folder called {EXPECTED}.")
