"""Write a maze in a format or like a sample, and tell what that would lose."""

from .. import reshape
from ..maze import SOLID, Maze, MazeError, Style, check_choice
from .dialect import CSV_OF_SIGNS, Dialect
from .meaning.outer_wall import closes
from .named import FORMATS, writable
from .opening import read
from .text.raster import Raster
from .writing import rows

Target = str | Dialect
"""A format's name, or the dialect of a sample."""


def usual_format(maze: Maze) -> str:
    """The plainest format that holds this maze."""
    if not maze.grid.is_square or maze.ground or maze.diagonal:
        return "json"
    if maze.start is not None and len(maze.goals) == 1:
        return "wall-codes" if maze.style == "walls" else "blocks"
    if maze.style == "blocks":
        return "grid"
    return "micromouse" if len(maze.goals) > 1 else "drawing"


def write(maze: Maze, target: Target) -> str:
    """The maze as text, redrawn with thin walls or with blocks if the target needs that."""
    return _text_of(_redrawn(maze, target), target)


def _text_of(maze: Maze, target: Target) -> str:
    writer = target if isinstance(target, Dialect) else FORMATS[target].write
    assert writer
    if not isinstance(writer, Dialect):
        return writer(maze)
    if target == "costs" and maze.cols == 1:  # A lone 12 would be read as a 1 and a 2.
        writer = writer._replace(row_break=",\n", below=",\n")
    if target == "csv" and _could_digits_mislead(maze):
        writer = CSV_OF_SIGNS
    return rows.write(maze, writer)


def _could_digits_mislead(maze: Maze) -> bool:
    """They may pass for the pairs of a header or the columns' numbers, or leave in doubt which is wall."""
    if maze.cols < 3 or (maze.start == 2 and maze.cells[:2] == bytes([0, SOLID])):
        return True
    if maze.start is None or not set(maze.goals) - {maze.start}:
        return True
    return maze.rows > 2 and closes(Raster(maze.cells, maze.rows, maze.cols).border(), 0)


def _redrawn(maze: Maze, target: Target) -> Maze:
    """The maze in the target's style, or else why the target cannot hold it."""
    style: Style | None
    if isinstance(target, Dialect):
        label, style = "A file like the sample", "blocks" if target.cells == "blocks" else "walls"
        holds_costs = style == "blocks" and any(isinstance(role, int) for role in target.legend.values())
    else:
        if target in FORMATS and target not in writable():
            label = FORMATS[target].label
            raise MazeError(f"{label} can be opened but not saved. Choose from: {', '.join(writable())}.")
        check_choice("format", target, writable())
        label, style, holds_costs = FORMATS[target].label, FORMATS[target].style, target == "costs"
    if not style:
        return maze
    if beyond := _beyond(maze, holds_costs):
        raise MazeError(f"{label} cannot hold {beyond}. Save it as JSON or SVG, which hold any maze.")
    if style == "walls":
        return reshape.to_walls(maze)
    blocks = reshape.to_blocks(maze)
    return rows.with_ends_shown(blocks, target) if isinstance(target, Dialect) else blocks


def _beyond(maze: Maze, holds_costs: bool) -> str | None:
    if not maze.grid.is_square:
        return f"a {maze.shape} maze, only a square one"
    if not maze.ground:
        return None
    if 0 in maze.ground:
        return "this maze's outline, only a full rectangle"
    if not holds_costs:
        return "this maze's costs"
    return "both thin walls and costs" if maze.style == "walls" else None


def save(maze: Maze, target: Target) -> tuple[str, list[str]]:
    """The text, and what would differ if it were opened again. If it cannot be saved, a MazeError says why.

    That is found by opening it, so it cannot fall out of step with the writers and the readers.
    """
    saved = _redrawn(maze, target)
    text = _text_of(saved, target)
    if isinstance(target, Dialect):
        return text, [*target.notes, *_losses(maze, saved, rows.parse(text, target), target)]
    return text, _losses(maze, saved, read(text), target) if FORMATS[target].style else []


def _losses(maze: Maze, saved: Maze, opened: Maze, target: Target) -> list[str]:
    found = []
    if saved.style != maze.style:
        change = "Thin walls become blocks" if saved.style == "blocks" else "Blocks become thin walls"
        found.append(f"{change}: the maze will be {saved.dimensions}, so positions and moves change.")
    elif saved != maze:
        found.append(
            "The sample marks no ends, so the outer wall is changed to show them, and the moves change."
        )
    if opened.dimensions != saved.dimensions:
        found.append(
            f"The sample strips blanks, so the open edge is lost: the maze will be {opened.dimensions}."
        )
        return found
    if maze.diagonal:
        found.append("Diagonal moves are not kept: turn them on again when the file is opened.")
    if target == "costs":
        return [*found, "The file holds only the numbers: set the ends again when it is opened."]
    return found + _lost_ends(saved, opened)


def _lost_ends(saved: Maze, opened: Maze) -> list[str]:
    found = []
    lost = set(saved.goals) - set(opened.goals)
    has_lost_start = saved.start is not None and opened.start != saved.start
    has_lost_all_goals = lost == set(saved.goals) and bool(lost - {saved.start})
    if has_lost_start or has_lost_all_goals:
        return ["The file cannot say where these ends are, so they are not kept."]
    if lost == {saved.start}:
        found.append("A cell holds one mark, so the goal that is on the start is not kept.")
    elif lost:
        found.append(f"This format holds one goal, so only the first of the {len(saved.goals):,} is kept.")
    if opened.start != saved.start or set(opened.goals) - set(saved.goals):
        found.append("An end that is not marked will be given its usual place when the file is opened.")
    return found
