"""A grid as flat arrays, from which the page draws, hit-tests and walks it with no geometry of its own.

docs/shapes.md describes the fields.
"""

from array import array
from math import cos, dist, sin
from typing import Any

from .shape import Point, Shape


def mesh_of(grid: Shape) -> dict[str, Any]:
    templates, examples = grid.templates()
    first_side, tracks = array("I", [0]), array("f")
    corners, gates, radii = array("f"), array("f"), array("f")
    steps, owners, bits = array("i"), array("i"), bytearray()
    reach = 0.0
    for cell in examples:
        centre, rotation = grid.centre(cell), grid.rotation(cell)
        for side in grid.sides(cell):
            corners.extend(_unturned(side.start, centre, rotation))
            gates.extend(_unturned(grid.gate(cell, side.neighbour), centre, rotation))
            radii.append(side.radius)
            steps.append(0 if side.neighbour is None else side.neighbour - cell)
            owners.append(side.owner - cell)
            bits.append(side.bit)
            reach = max(reach, dist(centre, side.start))
        first_side.append(len(steps))
        tracks.append(grid.track(cell))
    xs, ys = grid.centres()
    rotations = grid.rotations()
    return {
        "rows": grid.rows,
        "cols": grid.cols,
        "size": grid.size,
        "extent": grid.extent,
        "middle": grid.middle,
        "reach": reach,
        "axes": grid.axes,
        "row_starts": array("I", grid.row_starts),
        "x": array("f", xs),
        "y": array("f", ys),
        "rotation": rotations and array("f", rotations),
        "kind": templates,
        "kinds": {"first_side": first_side, "track": tracks},
        "sides": {
            "corner": corners,
            "radius": radii,
            "step": steps,
            "owner": owners,
            "bit": bits,
            "gate": gates,
        },
    }


def _unturned(point: Point, centre: Point, rotation: float) -> Point:
    x, y = point[0] - centre[0], point[1] - centre[1]
    return x * cos(rotation) + y * sin(rotation), y * cos(rotation) - x * sin(rotation)
