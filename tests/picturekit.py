"""Draw mazes with Pillow, spoil the pictures as cameras and editors do, and follow routes through them."""

import cmath
import math
import random
import re
from dataclasses import dataclass, replace
from functools import partial
from io import BytesIO
from itertools import pairwise

from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFilter

from mazesolver.generators import generate
from mazesolver.maze import BOTTOM_WALL, RIGHT_WALL, Maze
from mazesolver.pictures import read_picture, route
from mazesolver.pictures.raster.projection import Projection, corners_of
from mazesolver.reshape import to_blocks
from mazesolver.solvers import solve

FINE = 3
"""Smooth pictures are drawn this many times too large, and then shrunk."""


def puzzle(rows, cols, seed=1, algorithm="backtracker", loops=0.0):
    """A thin-wall maze that starts in its top row and ends in its bottom row."""
    rng = random.Random(seed)
    maze = generate(rows, cols, algorithm, seed=seed, loops=loops)
    return maze.with_ends((0, rng.randrange(cols)), [(rows - 1, rng.randrange(cols))])


def block_puzzle(rows, cols, seed=1, algorithm="backtracker", loops=0.0):
    """The same as blocks, with its ends in two gaps of the border."""
    maze = to_blocks(puzzle(rows, cols, seed, algorithm, loops))
    start, goal = maze.start - maze.cols, maze.goals[0] + maze.cols
    cells = bytearray(maze.cells)
    cells[start] = cells[goal] = 0
    return replace(maze, cells=bytes(cells), start=start, goals=(goal,))


@dataclass
class Sketch:
    """A maze on a page. Places are in cells from its top left corner; `bend` moves them about."""

    maze: Maze
    pitch: float = 16
    margin: float = 10
    paper: object = "white"
    smooth: bool = False
    bend: object = None

    def __post_init__(self):
        self.scale = FINE if self.smooth else 1
        self.size = [math.ceil(n * self.pitch + 2 * self.margin) for n in (self.maze.cols, self.maze.rows)]
        self.canvas = Image.new("RGBA", [side * self.scale for side in self.size], self.paper)
        self.pen = ImageDraw.Draw(self.canvas)

    def point(self, x, y):
        x, y = self.bend(x, y) if self.bend else (x, y)
        return self.margin + x * self.pitch, self.margin + y * self.pitch

    def centre(self, cell):
        row, col = self.maze.position(cell)
        return self.point(col + 0.5, row + 0.5)

    def _box(self, left, top, right, bottom):
        left, top, right, bottom = (
            math.floor(edge * self.scale + 0.5) for edge in (left, top, right, bottom)
        )
        return left, top, max(left, right - 1), max(top, bottom - 1)

    def line(self, start, stop, width, colour):
        if self.bend:
            shares = [step / 4 for step in range(5)]
            places = [[a + (b - a) * share for a, b in zip(start, stop, strict=True)] for share in shares]
            points = [tuple(value * self.scale for value in self.point(*place)) for place in places]
            self.pen.line(points, colour, round(width * self.scale), "curve")
            for x, y in (self.point(*start), self.point(*stop)):
                self.pen.ellipse(
                    self._box(x - width / 2, y - width / 2, x + width / 2, y + width / 2), colour
                )
        else:
            (left, top), (right, bottom), half = *sorted([self.point(*start), self.point(*stop)]), width / 2
            self.pen.rectangle(self._box(left - half, top - half, right + half, bottom + half), colour)
        return self

    def walls(self, width=2, colour="black", gaps=True):
        """`colour` may be a function of the place where a wall starts."""
        maze, colour_at = self.maze, colour if callable(colour) else lambda x, y: colour
        doors = {(maze.start % maze.cols, 0), (maze.goals[0] % maze.cols, maze.rows)} if gaps else set()
        for cell, walls in enumerate(maze.cells):
            y, x = maze.position(cell)
            for is_wall, line in ((y == 0, y), (walls & BOTTOM_WALL, y + 1)):
                if is_wall and (x, line) not in doors:
                    self.line((x, line), (x + 1, line), width, colour_at(x, line))
            for is_wall, line in ((x == 0, x), (walls & RIGHT_WALL, x + 1)):
                if is_wall:
                    self.line((line, y), (line, y + 1), width, colour_at(line, y))
        return self

    def blocks(self, colour="black"):
        for cell in filter(self.maze.is_solid, range(self.maze.size)):
            y, x = self.maze.position(cell)
            self.pen.rectangle(self._box(*self.point(x, y), *self.point(x + 1, y + 1)), colour)
        return self

    def disc(self, cell, colour, size=0.6):
        (x, y), radius = self.centre(cell), size * self.pitch / 2
        self.pen.ellipse(self._box(x - radius, y - radius, x + radius, y + radius), colour)
        return self

    def marks(self, start="#00c000", goal="red", size=0.6):
        return self.disc(self.maze.start, start, size).disc(self.maze.goals[0], goal, size)

    def solution(self, cells, colour="blue", share=0.25):
        places = [(cell % self.maze.cols + 0.5, cell // self.maze.cols + 0.5) for cell in cells]
        for number in range(1, len(places)):
            self.line(places[number - 1], places[number], share * self.pitch, colour)
        return self

    def text(self, x, y, words, size):
        place = [value * self.scale for value in self.point(x, y)]
        self.pen.text(place, words, "black", anchor="mm", font_size=size * self.scale)
        return self

    def captions(self):
        """What a generator's site puts round a maze: arrows, two words, a title and small print."""
        maze = self.maze
        first, last = maze.start % maze.cols + 0.5, maze.goals[0] % maze.cols + 0.5
        for x, y in ((first, -1.3), (last, maze.rows + 0.1)):
            head = [self.point(*place) for place in ((x - 0.3, y + 0.7), (x + 0.3, y + 0.7), (x, y + 1.2))]
            self.pen.polygon([(a * self.scale, b * self.scale) for a, b in head], "black")
            self.line((x, y), (x, y + 0.8), 3, "black")
        self.text(first, -1.7, "Start", 16).text(last, maze.rows + 1.8, "Finish", 16)
        return self.text(maze.cols / 2, -3, "A maze", 24).text(maze.cols / 2, maze.rows + 3, "Copyright", 11)

    @property
    def image(self):
        return self.canvas.reduce(self.scale)

    def is_followed_by(self, points, cells):
        """Whether a line visits these cells in order, either way round. It may stop short of the two ends."""
        centres = {cell: self.centre(cell) for cell in range(self.maze.size)}
        stride = max(1, round(self.pitch / 12))
        nearest = (
            min(centres, key=lambda cell: math.dist(centres[cell], point)) for point in points[::stride]
        )
        visited = [cell for cell in dict.fromkeys(nearest) if cell in cells[1:-1]]
        return bool(points) and visited in (cells[1:-1], cells[1:-1][::-1])


def turned(maze, degrees, wobble=0.0):
    """A `bend` that turns a maze about its centre and makes its lines wave."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))

    def bend(x, y):
        x, y = x + wobble * math.sin(1.7 * y) - maze.cols / 2, y + wobble * math.sin(1.3 * x) - maze.rows / 2
        return cos * x - sin * y + maze.cols / 2, sin * x + cos * y + maze.rows / 2

    return bend


def jpeg(image, quality=60):
    file = BytesIO()
    image.convert("RGB").save(file, "JPEG", quality=quality)
    return Image.open(file)


def blurred(image, radius):
    return image.filter(ImageFilter.GaussianBlur(radius))


def noise(size, seed=0):
    return Image.frombytes("L", size, random.Random(seed).randbytes(size[0] * size[1]))


def photographed(image, darkest=0.45, shadow=0.65, grain=0.08):
    """Light that fades across the page, a hard shadow over a corner, a yellow lamp and a grainy sensor."""
    width, height = image.size
    fade = Image.linear_gradient("L").resize(image.size).point(lambda v: 255 - (1 - darkest) * v)
    shade = Image.new("RGB", image.size, (250, 235, 205))
    ImageDraw.Draw(shade).polygon(
        [(0.4 * width, 0), (width, 0), (width, 0.7 * height)], tuple(int(v * shadow) for v in (250, 235, 205))
    )
    lit = ImageChops.multiply(
        ImageChops.multiply(image.convert("RGB"), fade.convert("RGB")), blurred(shade, 2)
    )
    return jpeg(Image.blend(blurred(lit, 0.7), noise(image.size).convert("RGB"), grain), 80)


def synthetic_photo(seed):
    """A printed sheet on a table, tilted, at an angle, shadowed and blurred; its maze; its corners."""
    rng = random.Random(seed)
    rows, cols, algorithm = (
        rng.randint(5, 20),
        rng.randint(5, 20),
        rng.choice(["backtracker", "prim", "kruskal"]),
    )
    if rng.random() < 0.2:
        maze, pitch = block_puzzle(rows // 2 + 2, cols // 2 + 2, seed, algorithm), rng.randint(11, 18)
    else:
        maze, pitch = puzzle(rows, cols, seed, algorithm, rng.choice([0, 0, 0.1])), rng.randint(15, 26)
    has_captions, ink = rng.random() < 0.5, rng.choice(["black", "#222", "#444", "#123070"])
    sketch = Sketch(maze, pitch, pitch * (4 if has_captions else rng.uniform(1, 3)))
    page = sketch.blocks(ink) if maze.style == "blocks" else sketch.walls(rng.randint(2, 4), ink)
    page = (page.captions() if has_captions else page).image
    side = round(math.hypot(*page.size) * rng.uniform(1.0, 1.2))
    turn = cmath.rect(1, math.radians(rng.uniform(-25, 25)))
    lean_x, lean_y = (rng.uniform(-0.3, 0.3) / side for _ in range(2))
    # From the photograph to the page, both about their centres.
    camera = Projection((turn.real, -turn.imag, 0, turn.imag, turn.real, 0, lean_x, lean_y, 1))
    to_page = (
        Projection.scaling(1, 1, page.width / 2, page.height / 2)
        @ camera
        @ Projection.scaling(1, 1, -side / 2, -side / 2)
    )
    terms = [term / to_page.matrix[8] for term in to_page.matrix[:8]]
    seen = page.transform((side, side), Image.Transform.PERSPECTIVE, terms, Image.Resampling.BILINEAR)
    table = Image.new("RGB", seen.size, rng.choice(["#111", "#555", "#6b4a2b", "#24405e", "#b9a582", "#ddd"]))
    table = Image.blend(
        table, noise((side // 40, side // 3), seed).resize(seen.size).convert("RGB"), rng.uniform(0, 0.2)
    )
    table.paste(seen, mask=seen)
    light = (
        Image.linear_gradient("L")
        .rotate(rng.choice([0, 90, 180, 270]))
        .point(partial(_faded, rng.uniform(0, 0.45)))
    )
    if rng.random() < 0.6:
        x, y, shadow = rng.uniform(0, 256), rng.uniform(0, 256), Image.new("L", light.size, 255)
        ImageDraw.Draw(shadow).ellipse((x - 50, y - 90, x + 50, y + 90), rng.randint(120, 210))
        light = ImageChops.multiply(light, blurred(shadow, rng.uniform(0.5, 6)))
    lit = blurred(ImageChops.multiply(table, light.resize(seen.size).convert("RGB")), rng.uniform(0.3, 1.4))
    photo = jpeg(
        Image.blend(lit, noise(lit.size, seed).convert("RGB"), rng.uniform(0, 0.07)), rng.randint(55, 90)
    )
    return (
        photo,
        maze,
        [to_page.inverse(*sketch.point(*corner)) for corner in corners_of(0, 0, maze.cols, maze.rows)],
    )


def _faded(loss, value):
    return 255 - loss * value


def released(maze, path=(), pitch=None):
    """The PNG that version 1 saved. Browsers smoothed its disc, if that was large enough."""
    is_thin = maze.style == "walls"
    pitch = pitch or (24 if is_thin else 16)
    wall, margin = max(1, pitch // 8) * is_thin, max(8, pitch)
    room = pitch - wall
    image = Image.new("RGB", [n * pitch + wall + 2 * margin for n in (maze.cols, maze.rows)], "white")
    pen = ImageDraw.Draw(image)

    def fill(cell, left, top, width, height, colour="#111111"):
        y, x = (margin + wall + at * pitch for at in maze.position(cell))
        pen.rectangle((x + left, y + top, x + left + width - 1, y + top + height - 1), colour)

    def inset(share):
        return int(room * (1 - share) / 2)

    far = image.width - margin, image.height - margin
    if is_thin:
        pen.rectangle((margin, margin, far[0] - 1, far[1] - 1), None, "#111111", wall)
    elif not all(
        maze.cells[: maze.cols]
        + maze.cells[-maze.cols :]
        + maze.cells[:: maze.cols]
        + maze.cells[maze.cols - 1 :: maze.cols]
    ):
        pen.rectangle((margin - 1, margin - 1, *far), None, "#d9d9d9")
    for match in re.finditer(rb"[^\0]", maze.cells):
        cell, walls = match.start(), match[0][0]
        if not is_thin:
            fill(cell, 0, 0, pitch, pitch)
        if is_thin and walls & RIGHT_WALL:
            fill(cell, room, -wall, wall, pitch + wall)
        if is_thin and walls & BOTTOM_WALL:
            fill(cell, -wall, room, pitch + wall, wall)
    for end in filter(lambda end: is_thin and end is not None, (maze.start, *maze.goals)):
        row, col = maze.position(end)
        if row in (0, maze.rows - 1):
            fill(end, 0, room if row else -wall, room, wall, "white")
        elif col in (0, maze.cols - 1):
            fill(end, room if col else -wall, 0, wall, room, "white")
    for first, second in map(sorted, pairwise(path)):
        side, is_down = room - 2 * inset(0.25), second - first == maze.cols
        fill(first, inset(0.25), inset(0.25), side + pitch * (not is_down), side + pitch * is_down, "#3b82f6")
    for goal in maze.goals:
        fill(goal, inset(0.7), inset(0.7), *[room - 2 * inset(0.7)] * 2, "#dc2626")
    if maze.start is not None:
        gap = inset(0.5 if maze.start in maze.goals else 0.8)
        side = room - 2 * gap
        disc = Image.new("L", (4 * side, 4 * side), 255 * (room < 8))
        ImageDraw.Draw(disc).ellipse((0, 0, 4 * side - 1, 4 * side - 1), 255)
        y, x = (margin + wall + at * pitch + gap for at in maze.position(maze.start))
        image.paste("#16a34a", (x, y), disc.reduce(4))
    return image


def read(image, **options):
    return read_picture(image.width, image.height, image.convert("RGBA").tobytes(), **options)


def legend_by(reply, roles):
    """What a user makes of a reply's legend: each colour gets the role of the likest among `roles`."""

    def role_of(colour):
        return roles[
            min(roles, key=lambda name: math.dist(ImageColor.getrgb(name), ImageColor.getrgb(colour)))
        ]

    return {entry["colour"]: role_of(entry["colour"]) for entry in reply["legend"]}


def clicked(reading, start, goal):
    """The maze with its ends at two points of the picture. As on the page, an end clears its own cell."""
    maze = reading.maze
    ends = [maze.index(*reading.cell_at(*point)) for point in (start, goal)]
    cells = bytearray(maze.cells)
    for end in ends if maze.style == "blocks" else []:
        cells[end] = 0
    return replace(maze, cells=bytes(cells), start=ends[0], goals=(ends[1],))


def traced(reading, maze=None):
    """The route through a picture that is solved on its pixels, as points of the picture, and its notes."""
    found = route(maze or reading.maze, reading.terrain, reading.faint)
    return [reading.point_of(cell) for cell in found.cells], tuple(snag.text for snag in found.snags)


def barred(maze, colour, bend=None, gaps=False):
    """With a wall across the way, and the middle of that wall."""
    sketch, way = Sketch(maze, 30, 60, bend=bend).walls(3, gaps=gaps).marks(), solve(maze).cells
    first, second = sorted(way[len(way) // 2 :][:2])
    y, x = maze.position(second)
    right, down = (0, 1) if second == first + 1 else (1, 0)
    sketch.line((x, y), (x + right, y + down), 3, colour)
    return sketch.image, sketch.point(x + right / 2, y + down / 2)


def two_mazes(maze):
    """A page with `maze` on the left, and a busier one on the right."""
    page = Image.new("RGB", (560, 300), "white")
    page.paste(Sketch(maze, 24).walls().image, (20, 50))
    page.paste(Sketch(puzzle(12, 12), 20).walls().image, (280, 20))
    return page
