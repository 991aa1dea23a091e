"""A grid as flat arrays, from which the page draws, hit-tests and walks it with no geometry of its own.

The page gets one mesh for each shape and size. Lengths are in units that put neighbours about 1 apart,
with y downwards. Cells with the same outline and the same steps to their neighbours are of one kind.

    rows, cols, size   The size of the grid. `axes` has the words for the two parts of a position.
    extent, middle     The width and height, and the centre of every arc.
    reach              The greatest distance from a cell's centre to one of its corners.
    row_starts         The first cell of each row, and then the number of cells.

For each cell:
    x, y               Its centre.
    rotation           Radians clockwise. The whole array is None if no cell is turned.
    kind               Its place in `kinds`.

For each kind, in `kinds`:
    first_side         Where its sides begin in `sides`; they run clockwise. One more entry ends the last.
    track              The radius on which a path crosses the cell, or 0 for a straight line.

For each side, in `sides`:
    corner             The x and y at which it begins. It ends at the corner of the cell's next side.
    radius             0 if it is straight. Otherwise it is an arc, clockwise about `middle` if positive.
    step               What to add to the cell to reach the neighbour, or 0 on the border.
    owner, bit         There is a wall if `cells[cell + owner] & bit`.
    gate               The x and y at which a path leaves the track for this neighbour.

Corners and gates are relative to the centre: turn them by `rotation`, then add `x` and `y`. A path begins
and ends at a centre. It crosses each cell from one gate to the next along its track, the short way round,
and goes straight from that gate to the neighbour's.
"""

from array import array
from math import atan2
from typing import Any

from .shape import Shape, Side


def mesh_of(grid: Shape) -> dict[str, Any]:
    templates, examples = grid.templates()
    first_side, tracks = array("I", [0]), array("f")
    corners, gates, radii = array("f"), array("f"), array("f")
    steps, owners, bits = array("i"), array("i"), bytearray()
    reach, middle = 0.0, complex(*grid.middle)
    for cell in examples:
        centre = complex(*grid.centre(cell))
        track = abs(centre - middle) if grid.is_disc else 0
        # Dividing by this turns a cell back to the way that it would lie at the top.
        turn = (centre - middle) / track * 1j if track else 1
        for side in grid.sides(cell):
            corner = (complex(*side.start) - centre) / turn
            gate = (_bearing_of_gate(grid, cell, side) * track + middle - centre) / turn if track else 0j
            corners.extend((corner.real, corner.imag))
            gates.extend((gate.real, gate.imag))
            radii.append(side.radius)
            steps.append(0 if side.neighbour is None else side.neighbour - cell)
            owners.append(side.owner - cell)
            bits.append(side.bit)
            reach = max(reach, abs(corner))
        first_side.append(len(steps))
        tracks.append(track)
    xs, ys = grid.centres()
    rotations = (atan2(x - middle.real, middle.imag - y) for x, y in zip(xs, ys, strict=True))
    sides = {"corner": corners, "radius": radii, "step": steps, "owner": owners, "bit": bits, "gate": gates}
    return {name: getattr(grid, name) for name in ("rows", "cols", "size", "extent", "middle", "axes")} | {
        "reach": reach,
        "row_starts": array("I", grid.row_starts),
        "x": array("f", xs),
        "y": array("f", ys),
        "rotation": array("f", rotations) if grid.is_disc else None,
        "kind": templates,
        "kinds": {"first_side": first_side, "track": tracks},
        "sides": sides,
    }


def _bearing_of_gate(grid: Shape, cell: int, side: Side) -> complex:
    """From the middle: along the wall between two cells of a ring, or else through the outer cell."""
    point = grid.centre(max(cell, side.neighbour or 0)) if side.radius else side.start
    bearing = complex(*point) - complex(*grid.middle)
    return bearing / abs(bearing)
