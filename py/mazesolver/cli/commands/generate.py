"""Make mazes."""

import argparse
from pathlib import Path
from typing import get_args

from ... import formats, masks
from ...decoding import decode
from ...formats.readers.images import is_picture
from ...generators import GENERATORS, Difficulty, EndPlacement, generate
from ...masks.fitting import on_a_sheet, wrappings
from ...maze import Maze, MazeError, Style
from ...reshape import without_outline
from ...shapes import SHAPES
from .. import complain, inputs, outputs
from ..options import seed_of

MAX_COUNT = 10_000

_HOLD_OUTLINES = "json", "svg", "png"


def configure(parser: argparse.ArgumentParser) -> None:
    add, add_outline = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    add("--rows", type=int, metavar="R", help="for a round maze, the rings")
    add("--cols", type=int, metavar="C", help="a round maze or a mask needs none")
    add("--shape", choices=SHAPES, default="square")
    add_outline("--mask", metavar="NAME|FILE", help="an outline, a drawing in text, or a picture")
    add_outline("--word", metavar="TEXT", help="letters as the outline; without --rows, sized to print")
    add("--difficulty", choices=get_args(Difficulty))
    add("--algorithm", default="backtracker", metavar="NAME")
    add("--seed", type=int, metavar="N", help="default: a new one, shown on standard error")
    add("--style", choices=get_args(Style), help="default: walls, where the format has them")
    add("--loops", type=float, default=0.0, metavar="SHARE", help="of the dead ends to open, from 0 to 1")
    add(
        "--ends",
        choices=get_args(EndPlacement),
        default="corners",
        help="default: corners, or rim and middle",
    )
    add("--unsolvable", action="store_true", help="wall the goal off")
    add("--count", type=int, default=1, metavar="N", help="this many, with consecutive seeds")
    outputs.add_options(parser)
    inputs.add_legend(parser.add_argument_group("reading the sample"))
    algorithms = (
        f"  {name + ('' if row.takes_masks else ' *'):15}{row.look}\n" for name, row in GENERATORS.items()
    )
    parser.epilog = (
        f"algorithms:\n{''.join(algorithms)}  * square only, with no mask\n\n"
        f"outlines:\n  {', '.join(masks.OUTLINES)}\n"
    )


def run(args: argparse.Namespace) -> int:
    if not 1 <= args.count <= MAX_COUNT:
        raise MazeError(f"--count goes from 1 to {MAX_COUNT:,}.")
    mask, rows, cols = _mask_and_size(args)
    chosen = outputs.chosen_format(args)
    options = {name: getattr(args, name) for name in ("shape", "loops", "ends", "unsolvable", "difficulty")}
    style = args.style or _style_for(chosen, args.shape)
    if args.count > 1 and chosen in outputs.PICTURES and not args.output:
        raise MazeError("Each picture needs a file of its own. Name them with -o.")

    def make(seed: int) -> Maze:
        maze = generate(rows, cols, args.algorithm, seed=seed, style=style, mask=mask, **options)
        # A grid of symbols has only wall and floor, so all that is outside a mask becomes wall.
        return without_outline(maze) if style == "blocks" and chosen not in _HOLD_OUTLINES else maze

    first = seed_of(args)
    maze = make(first)
    format = chosen or formats.usual_format(maze)
    extension = outputs.EXTENSIONS[format] if isinstance(format, str) else Path(args.like).suffix[1:] or "txt"
    paths = _paths(args.output, args.count, extension)
    outputs.refuse_to_overwrite(paths, args)
    for seed, path in enumerate(paths, first):
        if seed != first:
            maze = make(seed)
            if not path:
                print(flush=True)
        outputs.save(maze, format, path, args)
        complain(f"{path}: seed {seed}" if path else f"seed {seed}")
    return 0


def _style_for(format: formats.Target | None, shape: str) -> Style:
    """Thin walls, unless the format has only blocks."""
    if isinstance(format, formats.Dialect):
        wants_blocks = format.cells == "blocks"
    else:
        wants_blocks = format in formats.FORMATS and formats.FORMATS[format].style == "blocks"
    return "blocks" if wants_blocks and SHAPES[shape].is_square else "walls"


def _mask_and_size(args: argparse.Namespace) -> tuple[masks.Mask | None, int, int | None]:
    mask, rows, cols, shape = None, args.rows, args.cols, SHAPES[args.shape]
    if args.word is not None and rows is None and cols is None:
        mask, grid = on_a_sheet(wrappings(args.word), args.shape)
        rows, cols = grid.rows, grid.cols
    elif args.word is not None:
        mask = masks.word(args.word)
    elif args.mask is not None:
        mask, is_text = read_mask(args.mask)
        if is_text and rows is None and shape.is_square:  # A cell for each symbol.
            rows, cols = mask.height, cols or mask.width
    if rows is None or (cols is None and not mask and not shape.is_disc):
        needed = "--rows R" if mask or shape.is_disc else "--rows R and --cols C"
        raise MazeError(f"Give the size with {needed}.")
    return mask, rows, cols


def read_mask(name: str) -> tuple[masks.Mask, bool]:
    """A built-in outline or a file's, and whether that is a drawing in text."""
    if name in masks.OUTLINES or not name or (name.isalpha() and not Path(name).exists()):
        return masks.outline(name), False
    data = inputs.read_named(name)
    if not is_picture(data):
        return masks.from_text(decode(data)), True
    from ...pictures.files import open_picture

    return masks.from_pixels(*open_picture(data)), False


def _paths(output: Path | None, count: int, extension: str) -> list[Path | None]:
    """A batch is numbered: maze.svg gives maze-1.svg and so on, and a folder is filled with such files."""
    if output is None:
        return [None] * count
    if output.is_dir() or (count > 1 and not output.suffix):
        output /= f"maze.{extension}"
    if count == 1:
        return [output]
    return [output.with_stem(f"{output.stem}-{number:0{len(str(count))}}") for number in range(1, count + 1)]
