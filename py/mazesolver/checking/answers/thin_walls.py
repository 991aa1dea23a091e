"""Find drawings with thin walls: frames with room for the maze's cells, of any size and in any symbols."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import and_, ne, or_

from ... import lanes
from ...maze import DOWN, LEFT, RIGHT, UP, Maze
from ..verdict import start_of
from .kinds import COURSE_SYMBOLS, Drawing
from .rows import screens

_TALLEST_CELL = 5


def find_thin_drawings(lines: Sequence[str], maze: Maze) -> Iterator[Drawing]:
    """The last comes first."""
    numbers = [at for at, line in enumerate(lines) if line.strip()]
    readings, stop = screens([lines[at] for at in numbers]), len(numbers)
    while stop > 2 * maze.rows:
        found = [drawing for screen in readings for drawing in _ending_at(screen, stop, maze)]
        if not found:
            stop -= 1
            continue
        # In a narrow maze, the lower part of a drawing may fit as well as the whole.
        best = min(found, key=lambda each: (not each.is_placed, _differing(each), each.lines.start))
        yield best._replace(lines=range(numbers[best.lines.start], numbers[stop - 1] + 1))
        stop = best.lines.start


def _differing(drawing: Drawing) -> int:
    real = drawing.maze.exit_bits
    return 0 if drawing.walls == real else sum(map(ne, drawing.walls, real))


def _ending_at(screen: Sequence[str], stop: int, maze: Maze) -> Iterator[Drawing]:
    last_two = screen[stop - 2 : stop]  # Corners may be blank, and a door may be in the line above.
    left = min(len(line) - len(line.lstrip()) for line in last_two)
    right = max(len(line.rstrip()) for line in last_two)
    pitch, spare = divmod(right - left - 1, maze.cols)
    if spare or pitch < 2:
        return
    middles = slice(left + pitch // 2, right, pitch)
    dash = max(sorted(set(screen[stop - 1][middles]) - {" "}), key=screen[stop - 1].count, default="")
    for height in range(2, _TALLEST_CELL + 2) if dash else ():
        top = stop - 1 - height * maze.rows
        walled = maze.cols - 2 - len(maze.goals)  # The rest of a border may be doors, or a slip.
        if top < 0 or min(screen[at][middles].count(dash) for at in (top, stop - 1)) < walled:
            continue
        if all(len(screen[at].rstrip()) <= right for at in range(top, stop)):
            frame = [screen[at][left:right].ljust(right - left) for at in range(top, stop)]
            drawing = _read(frame, dash, maze)._replace(lines=range(top, stop))
            # A frame like the course's is a drawing whatever its walls, unless it is a banner or a table.
            around = [*screen[max(0, top - 1) : top], *screen[stop : stop + 1]]
            is_usual = (
                all(line.startswith("+") == (at % height == 0) for at, line in enumerate(frame))
                and not any(line.lstrip().startswith("|") for line in around)
                and drawing.symbols.keys() <= {"*", *COURSE_SYMBOLS}
            )
            has_inner_walls = maze.cells.count(0) < (maze.rows - 1) * (maze.cols - 1)
            if is_usual or _differing(drawing) <= maze.size // 5:
                yield drawing._replace(is_placed=is_usual or has_inner_walls)


def _read(frame: Sequence[str], dash: str, maze: Maze) -> Drawing:
    height, pitch = (len(frame) - 1) // maze.rows, (len(frame[0]) - 1) // maze.cols
    fences, levels = frame[::height], [frame[at::height] for at in range(1, height)]
    bar = Counter(line[0] + line[-1] for line in levels[0]).most_common(1)[0][0].strip()[:1] or "|"
    real = lanes.pack(maze.exit_bits)

    def openings(side: int, wall: str, samples: Sequence[tuple[Sequence[str], int]]) -> int:
        """A wall that is drawn along only part of its length differs from the maze's, whichever that is."""
        texts = ("".join(line[at::pitch][: maze.cols] for line in lines) for lines, at in samples)
        encoded = (text.replace(wall, "\0").encode("ascii", "replace") for text in texts)
        along = [lanes.pack(text.translate(lanes.has(255))) for text in encoded]
        return (reduce(and_, along) * side & real) | (reduce(or_, along) * side & ~real)

    dashed = [at for at in range(1, pitch) if dash in frame[-1][at::pitch]]
    sides = (
        openings(UP, dash, [(fences[:-1], at) for at in dashed]),
        openings(DOWN, dash, [(fences[1:], at) for at in dashed]),
        openings(LEFT, bar, [(level, 0) for level in levels]),
        openings(RIGHT, bar, [(level, pitch) for level in levels]),
    )
    walls = bytearray(lanes.unpack(sum(sides), maze.size))
    for end in (start_of(maze), *maze.goals):  # The border may be open there, as the way in or out.
        row, col = maze.position(end)
        walls[end] &= ~(UP * (row == 0) | DOWN * (row == maze.rows - 1))
        walls[end] &= ~(LEFT * (col == 0) | RIGHT * (col == maze.cols - 1))

    symbols = defaultdict(set)
    for level in levels:
        for at in range(1, pitch):
            for mark in re.finditer(r"\S", "".join(line[at::pitch] for line in level)):
                symbols[mark[0]].add(mark.start())
    shows_floor = len(set().union(*symbols.values())) < maze.size
    return Drawing(maze, range(0), bytes(walls), dict(symbols), shows_floor, is_placed=True)
