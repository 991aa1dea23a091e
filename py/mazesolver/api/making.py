"""New mazes, reshaped ones, their meshes, and the facts about them."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any

from .. import masks, reshape, solvers
from ..facts import facts as facts_of
from ..generators import GENERATORS, generate
from ..generators.recording import GenerationSteps
from ..generators.steering import nearest_level
from ..masks.fitting import on_a_sheet, wrappings
from ..maze import Maze, check_size
from ..shapes import Shape, ShapeName, grid_of
from ..shapes.mesh import mesh_of
from . import MAX_FLOODED_CELLS, Reply, refuse_past

MAX_RECORDED_CELLS = 1_000_000

blank = reshape.blank
resize = reshape.resize
clear = reshape.clear
reverse = solvers.reverse
can_spell = masks.can_spell


def catalogue() -> Reply:
    return {
        "generators": {
            name: {"label": row.label, "look": row.look, "shapes": row.shapes, "masks": row.takes_masks}
            for name, row in GENERATORS.items()
        },
        "masks": list(masks.OUTLINES),
    }


def dimensions(shape: ShapeName, rows: int, cols: int) -> str:
    check_size(rows, cols)
    return grid_of(shape, rows, cols).dimensions


def make(mask: Reply | str | None = None, inside: Maze | None = None, **recipe: Any) -> Maze:
    """`generate`, with a mask as plain data. `inside` is a maze whose grid, outline and costs are kept.

    A word with no rows is sized to print.
    """
    if isinstance(mask, dict) and "word" in mask and recipe.get("rows") is None:
        fitted, grid = on_a_sheet(masks_of(mask), recipe.get("shape", "square"))
        recipe |= {"rows": grid.rows, "cols": grid.cols}
        return generate(mask=fitted, **recipe)
    if not inside:
        return generate(mask=next(masks_of(mask)) if mask else None, **recipe)
    rows, cols, ground = reshape.rooms_within(inside)
    recipe |= {"rows": rows, "cols": cols, "ground": ground, "shape": inside.shape, "style": inside.style}
    return replace(generate(**recipe), diagonal=inside.diagonal)


def record(**recipe: Any) -> Reply:
    """As `make`, with the steps that lead to the maze."""
    steps = GenerationSteps(MAX_RECORDED_CELLS)
    maze = make(recording=steps, **recipe)
    arrays = {name: getattr(steps, name) for name in ("changed", "bits", "origin", "focus")}
    return {"maze": maze, "first_cells": steps.first.cells, **arrays}


def masks_of(given: Any) -> Iterator[masks.Mask]:
    """A word gives several, in ever shorter lines. The page draws those that our font cannot spell."""
    match given:
        case {"drawings": drawings}:
            return (masks.lettering(masks.from_pixels(**pixels)) for pixels in drawings)
        case {"word": text}:
            return wrappings(text)
        case {"width": width, "height": height, "rgba": rgba}:
            return iter([masks.from_pixels(width, height, rgba)])
    return iter([masks.outline(given)])


def mesh(shape: str, rows: int, cols: int = 1) -> Reply:
    check_size(rows, cols, shape=shape)
    grid = grid_of(shape, rows, cols)
    refuse_past(Shape.max_cells, grid, "mesh")
    return mesh_of(grid)


def convert(maze: Maze) -> Maze:
    return reshape.to_blocks(maze) if maze.style == "walls" else reshape.to_walls(maze)


def facts(maze: Maze) -> Reply:
    refuse_past(MAX_FLOODED_CELLS, maze, "count of facts")
    found = facts_of(maze)
    level = None if found.difficulty is None else nearest_level(maze, found.difficulty)
    return asdict(found) | {"level": level and f"{level.capitalize()}, for its size"}
