"""A folder of test mazes, with their expected printouts and the dialect in which they are written."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from .. import formats
from ..checking.cases.assignment import Case
from ..checking.cases.house_style import HouseStyle
from ..maze import MazeError
from ..render.printouts import printout
from ..reshape import blank
from ..solvers import solve
from .results import COURSE_SOLVERS

EXPECTED = "expected"
STYLE_FILE = "dialect.json"

_VERSION = 1
_ASIDE = re.compile(r"(?i)\.|readme|thumbs\.db|desktop\.ini|.*\.md$")


def files_of(folder: Path, cases: Sequence[Case], style: HouseStyle, order: str | None) -> dict[Path, str]:
    """Each maze and its printout."""
    files = {}
    for name, _, maze in cases:
        answer = solve(maze, COURSE_SOLVERS[maze.style], order)
        maze_file, printout_file = paths_of(folder, name)
        files[maze_file] = formats.write(maze, style.dialect)
        files[printout_file] = printout(maze, answer)
    return files


def paths_of(folder: Path, name: str) -> tuple[Path, Path]:
    return folder / f"{name}.txt", folder / EXPECTED / f"{name}.txt"


def maze_files(mazes: Path) -> list[Path]:
    if not mazes.is_dir():
        return [mazes]
    files = [path for path in sorted(mazes.iterdir()) if path.is_file()]
    files = [path for path in files if path.name != STYLE_FILE and not _ASIDE.match(path.name)]
    if not files:
        raise MazeError(f"There is no maze in {mazes}. Write a set with: mazesolver assignment DIR")
    return files


def as_json(style: HouseStyle) -> str:
    stored = {"version": _VERSION, **style._asdict(), "dialect": style.dialect._asdict()}
    return json.dumps(stored, indent=2) + "\n"


def stored_style(folder: Path) -> HouseStyle | None:
    file = folder / STYLE_FILE
    if not file.is_file():
        return None
    try:
        stored = json.loads(file.read_bytes())
        is_newer = stored.pop("version") > _VERSION
        if not is_newer:
            style = HouseStyle(formats.Dialect(**stored.pop("dialect")), **stored)
            _try_out(style)
            return style
    except (ValueError, TypeError, LookupError, AttributeError):
        raise MazeError(f"{file} is damaged. Write the set again, or give a sample with --like.") from None
    raise MazeError(f"{file} is from a newer version of mazesolver. Upgrade to read it.")


def _try_out(style: HouseStyle) -> None:
    """A field of the wrong kind should show now, and not in the middle of a class."""
    with suppress(MazeError):  # A sound style may be unable to hold this one maze.
        style.fit(blank(3, 3, "blocks" if style.dialect.cells == "blocks" else "walls"))
