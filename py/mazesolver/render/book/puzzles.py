"""The mazes that follow from a recipe.

Each place in a book has a size and a level, and a book of plain squares takes them as they are. In any other
book they give a score to aim at, so that a label means the same whatever the shape or the outline.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle
from math import log
from typing import NamedTuple

from ... import masks, progress
from ...difficulty import BranchedPath
from ...generators import Difficulty, generate
from ...generators.steering import target_score
from ...masks.fitting import SMALLEST_PASSAGE, GridSize, grids_for
from ...maze import Maze, MazeError
from ...shapes import SHAPES
from ...solvers import solve
from .paper import slot_of
from .recipe import ARROWS, DIFFICULTIES, MAX_MAZES, NO_OUTLINE, BookRecipe, CustomOutline

_FEWEST_CELLS = 36  # With fewer, there is hardly a choice to make.
_EDGES = 2, 6  # The millimetres of width and height that outer walls and the words at the ends take.
_MOST_TRIES, _NEAR_ENOUGH, _FAR_OFF = 6, 0.06, 1.25
_SKIRTING = 0.3  # A solution that skirts the edge is as bad as a score that is off by this share.


class Puzzle(NamedTuple):
    maze: Maze
    difficulty: Difficulty


class _Plan(NamedTuple):
    seed: int
    grid: GridSize
    level: Difficulty

    @property
    def score(self) -> float:
        """What a square maze scores here."""
        return target_score(self.level, self.grid.cells)


class _Form(NamedTuple):
    """An outline, or none, on one shape of grid."""

    mask: masks.Mask | None
    grids: list[GridSize]

    @property
    def shape(self) -> str:
        return self.grids[0].shape


class _Try(NamedTuple):
    maze: Maze
    score: int
    skirts_the_edge: bool
    """Whether the solution mostly follows the outer wall, where the eye finds it at once."""


def puzzles(recipe: BookRecipe) -> list[Puzzle]:
    places = list(_places(recipe))
    if recipe.is_plain:
        mazes = [_made(recipe, place.seed, None, place.grid, place.level) for place in _reported(places)]
    else:
        first, last = ((DIFFICULTIES.index(end.level), end.grid.cells) for end in (places[0], places[-1]))
        tries = sorted(_mixed(recipe, places), key=lambda each: each.score, reverse=first > last)
        mazes = [each.maze for each in tries]
    return [Puzzle(maze, place.level) for maze, place in zip(mazes, places, strict=True)]


def _reported(places: list[_Plan]) -> Iterator[_Plan]:
    for number, place in enumerate(places):
        progress.report("Making the book", number, len(places))
        yield place


def _mixed(recipe: BookRecipe, places: list[_Plan]) -> Iterator[_Try]:
    outlines = recipe.outlines or [NO_OUTLINE]
    forms = {outline: _forms(outline, recipe) for outline in dict.fromkeys(outlines)}
    pairs, shapes = Counter[tuple[str | CustomOutline, str]](), Counter[str]()
    for place, outline in zip(_reported(places), cycle(outlines), strict=False):
        # A shape sits out while it needs more cells to show the outline than this place should have.
        suited = [form for form in forms[outline] if form.grids[0].cells <= place.grid.cells]
        suited = suited or [min(forms[outline], key=lambda form: form.grids[0].cells)]
        form = min(suited, key=lambda each: (pairs[outline, each.shape], shapes[each.shape]))
        pairs[outline, form.shape] += 1
        shapes[form.shape] += 1
        yield _nearest(recipe, place, form)


def _places(recipe: BookRecipe) -> Iterator[_Plan]:
    first, last = map(DIFFICULTIES.index, recipe.difficulty)
    levels = range(first, last + 1) if first <= last else range(first, last - 1, -1)
    width, height = slot_of(recipe.paper, recipe.per_page)
    for number in range(recipe.count):
        share = number / max(1, recipe.count - 1)
        cols = round(recipe.size[0] + (recipe.size[1] - recipe.size[0]) * share)
        rows = 2 + max(0, round(cols * (1 - ARROWS) * height / width - 2))
        level = DIFFICULTIES[levels[min(int(share * len(levels)), len(levels) - 1)]]
        seed = recipe.seed * MAX_MAZES + number  # So that no two books share a maze.
        yield _Plan(seed, GridSize("square", rows, cols, rows * cols), level)


def _forms(outline: str | CustomOutline, recipe: BookRecipe) -> list[_Form]:
    """The outline on each of the book's shapes that can show it."""
    drawings: Sequence[masks.Mask | None]
    if isinstance(outline, str):
        name, drawings = outline, [None if outline == NO_OUTLINE else masks.outline(outline)]
    else:
        name, drawings = outline.name, outline.drawings
    room = recipe.room[0] - _EDGES[0], recipe.room[1] - _EDGES[1]
    for mask in drawings:
        forms = [
            _Form(mask, [grid for grid in grids_for(mask, shape, room) if grid.cells >= _FEWEST_CELLS])
            for shape in recipe.shapes
        ]
        if usable := [form for form in forms if form.grids]:
            # Rings bend every straight edge, so they take an outline only if no other shape can.
            return [form for form in usable if not mask or not SHAPES[form.shape].is_disc] or usable
    subject = "A maze" if outline == NO_OUTLINE else f"The outline {name!r}"
    remedies = ["larger paper"]
    if not any(SHAPES[shape].is_square for shape in recipe.shapes):
        remedies.insert(0, "squares among the shapes")
    if recipe.per_page > 1:
        remedies.insert(0, "fewer mazes a page")
    raise MazeError(
        f"{subject} needs more cells than fit here with passages of {SMALLEST_PASSAGE} mm. "
        f"Choose {', or '.join(remedies)}."
    )


def _nearest(recipe: BookRecipe, place: _Plan, form: _Form) -> _Try:
    """Of a few mazes that are tried, the one that comes nearest to the place's score."""
    tries = []
    cells, level = float(place.grid.cells), DIFFICULTIES.index(place.level)
    for attempt in range(_MOST_TRIES):
        grid = min(form.grids, key=lambda each: abs(each.cells - cells))
        maze = _made(recipe, place.seed * _MOST_TRIES + attempt, form.mask, grid, DIFFICULTIES[level])
        tries.append(last := _judged(maze))
        shortfall = place.score / last.score
        if abs(shortfall - 1) < _NEAR_ENOUGH:
            if not last.skirts_the_edge:
                break
        # Where the size can go no further, the level of the generator does.
        elif shortfall > _FAR_OFF and grid == form.grids[-1]:
            level = min(level + 1, len(DIFFICULTIES) - 1)
        elif shortfall < 1 / _FAR_OFF and grid == form.grids[0]:
            level = max(level - 1, 0)
        else:
            cells = grid.cells * shortfall**1.4  # A score grows more slowly than the count of cells.
    return min(tries, key=lambda each: abs(log(each.score / place.score)) + _SKIRTING * each.skirts_the_edge)


def _judged(maze: Maze) -> _Try:
    path, rim = solve(maze).cells, maze.grid.rim(maze.ground)
    skirts_the_edge = sum(rim[cell] for cell in path) > maze.grid.look.rim_share * len(path)
    return _Try(maze, BranchedPath(maze, path).difficulty, skirts_the_edge)


def _made(recipe: BookRecipe, seed: int, mask: masks.Mask | None, grid: GridSize, level: Difficulty) -> Maze:
    return generate(
        grid.rows,
        grid.cols,
        recipe.algorithm,
        seed=seed,
        loops=recipe.loops,
        shape=grid.shape,
        mask=mask,
        difficulty=level,
    )
