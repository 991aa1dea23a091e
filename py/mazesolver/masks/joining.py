"""Bridges between the pieces of a mask, such as the letters of a word, so that the maze is one."""

from array import array
from dataclasses import replace

from .. import lanes
from ..maze import Maze, MazeError
from ..solvers.flood import Flood

_NO_PIECE = 0


def joined(bare: Maze) -> Maze:
    """All pieces grow at one pace. Where two meet that are still apart, their trails are a bridge."""
    grid, floor, flood = bare.grid, bare.floor, Flood(bare)
    if 1 not in floor:
        raise MazeError("No cell is left to make a maze of. Paint some back in.")
    # The frontier begins as the cells on the edge of each piece.
    frontier = array("I", lanes.find_all(grid.rim(floor), b"\1"))
    frontier.reverse()  # Of equal bridges the lowest wins: letters stay legible when joined at the foot.
    pieces = [flood.spread([cell]) for cell in frontier if cell not in flood]
    if len(pieces) == 1:
        return bare

    piece_of, came_from = array("I", [_NO_PIECE]) * grid.size, array("I", range(grid.size))
    for number, cells in enumerate(pieces, 1):
        for cell in cells:
            piece_of[cell] = number
    leader, apart, ground = list(range(len(pieces) + 1)), len(pieces), bytearray(bare.ground or floor)

    def group(cell: int) -> int:
        piece = piece_of[cell]
        while (above := leader[piece]) != piece:
            leader[piece] = piece = leader[above]
        return piece

    for cell in frontier:  # It grows into the queue of a breadth-first search.
        for other in grid.neighbours(cell):
            if piece_of[other] == _NO_PIECE:
                piece_of[other], came_from[other] = piece_of[cell], cell
                frontier.append(other)
            elif piece_of[other] != piece_of[cell] and group(other) != group(cell):
                leader[group(other)] = group(cell)
                apart -= 1
                for bridge in (cell, other):
                    while not ground[bridge]:
                        ground[bridge], bridge = 1, came_from[bridge]
        if apart == 1:
            break
    return replace(bare, ground=bytes(ground))
