"""Make mazes."""

import argparse
import random
from pathlib import Path

from ...generators import GENERATORS, generate
from ...maze import MazeError, Style
from .. import complain, outputs

MAX_COUNT = 10_000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rows", type=int, required=True, metavar="R")
    parser.add_argument("--cols", type=int, required=True, metavar="C")
    parser.add_argument("--algorithm", choices=GENERATORS, default="backtracker", metavar="NAME")
    parser.add_argument("--seed", type=int, metavar="N", help="default: a new one, shown on standard error")
    parser.add_argument(
        "--style", choices=("walls", "blocks"), help="default: walls, where the format has them"
    )
    parser.add_argument("--loops", type=float, default=0.0, metavar="SHARE", help="from 0 to 1")
    parser.add_argument("--ends", choices=("corners", "farthest"), default="corners")
    parser.add_argument("--unsolvable", action="store_true", help="wall the goal off")
    parser.add_argument("--count", type=int, default=1, metavar="N", help="this many, with consecutive seeds")
    outputs.add_options(parser)
    parser.epilog = "algorithms:\n" + "".join(f"  {name:15}{row.look}\n" for name, row in GENERATORS.items())


def run(args: argparse.Namespace) -> int:
    if not 1 <= args.count <= MAX_COUNT:
        raise MazeError(f"--count goes from 1 to {MAX_COUNT:,}.")
    format = outputs.chosen_format(args) or ("blocks" if args.style == "blocks" else "wall-codes")
    style: Style = args.style or ("blocks" if format in ("blocks", "grid", "csv") else "walls")
    first = random.randrange(1_000_000) if args.seed is None else args.seed
    paths = _paths(args.output, args.count, outputs.EXTENSIONS[format])
    outputs.refuse_to_overwrite(paths, args)
    for seed, path in enumerate(paths, first):
        options = {"loops": args.loops, "ends": args.ends, "unsolvable": args.unsolvable}
        maze = generate(args.rows, args.cols, args.algorithm, seed=seed, style=style, **options)
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
        elif seed != first:
            print(flush=True)
        outputs.save(maze, format, path, args)
        complain(f"{path}: seed {seed}" if path else f"seed {seed}")
    return 0


def _paths(output: Path | None, count: int, extension: str) -> list[Path | None]:
    """A batch is numbered: maze.svg gives maze-1.svg and so on, and a folder is filled with such files."""
    if output is None:
        return [None] * count
    if output.is_dir() or (count > 1 and not output.suffix):
        output /= f"maze.{extension}"
    if count == 1:
        return [output]
    return [output.with_stem(f"{output.stem}-{number:0{len(str(count))}}") for number in range(1, count + 1)]
