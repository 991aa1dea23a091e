"""Write a set of test mazes for a class, with their expected printouts."""

import argparse
from pathlib import Path

from ...checking.cases.assignment import assignment, assignment_like
from ...checking.cases.house_style import COURSE_STYLES, HouseStyle, style_of
from ...grading import maze_sets
from ...maze import MazeError, Style
from .. import complain, inputs, options, outputs


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="the printouts go in DIR/expected")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--format", choices=("wall-codes", "blocks"), help="default: wall-codes")
    add("--like", metavar="SAMPLE", help="write the mazes as this file of your course is written")
    sample = parser.add_argument_group("reading the sample")
    inputs.add_legend(sample)
    add_corners_option(sample)
    parser.add_argument("--seed", metavar="TEXT", help="any text, such as a name; default: a new one")
    parser.add_argument("--order", help="the neighbour order of the printouts; default: the course's")
    options.add_force(parser)


def add_corners_option(group: options.Group) -> None:
    meaning = "the sample's path runs from the top left to the bottom right"
    group.add_argument("--corner-ends", action="store_true", help=meaning)


def sample_style(name: str, args: argparse.Namespace) -> HouseStyle:
    with inputs.naming(name):
        sample = inputs.read_sample(name, args.legend)
        maze, dialect = sample.maze, sample.dialect()
        if args.corner_ends and maze.has_ends and not dialect.unmarked_ends:
            raise MazeError("It shows its own ends, so leave out --corner-ends.")
        if args.corner_ends:
            if maze.is_solid(0) or maze.is_solid(maze.size - 1):
                raise MazeError(
                    f"A corner is wall, as it was read: {sample.summary}. Correct that with --legend."
                )
            maze, dialect = maze.with_ends(0, [maze.size - 1]), dialect._replace(unmarked_ends="corners")
        if not maze.has_ends:
            raise MazeError(
                "It does not show its start and its finish. If they are the top left and bottom right "
                "corners, add --corner-ends. If they are symbols, name them with --legend."
            )
        style = style_of(maze, dialect)
    for note in (f"{sample.summary}.", *sample.notes, *dialect.notes):
        complain(f"{name}: {note}")
    return style


def run(args: argparse.Namespace) -> int:
    seed = str(options.seed_of(args))
    left_out: dict[str, str] = {}
    if args.like:
        style = sample_style(args.like, args)
        cases, left_out = assignment_like(style, seed)
        if not cases:
            raise MazeError(f"No test can be written like {args.like}. {left_out.popitem()[1]}")
    elif args.legend or args.corner_ends:
        raise MazeError("--legend and --corner-ends say how to read a sample, so they need --like.")
    else:
        walls: Style = "blocks" if args.format == "blocks" else "walls"
        style, cases = COURSE_STYLES[walls], assignment(walls, seed)
    files = maze_sets.files_of(args.folder, cases, style, args.order)
    # What an earlier set left under these names would be graded along with the new one.
    stale = [path for name in left_out for path in maze_sets.paths_of(args.folder, name)]
    if args.like:
        files[args.folder / maze_sets.STYLE_FILE] = maze_sets.as_json(style)
    else:
        stale.append(args.folder / maze_sets.STYLE_FILE)
    outputs.refuse_to_overwrite([*files, *stale], args)
    for path, text in files.items():
        outputs.write(text.encode(), path, args)
    for path in stale:
        path.unlink(missing_ok=True)
    for name, purpose, _ in cases:
        print(f"{name + '.txt':24}{purpose}")
    for name, reason in left_out.items():
        complain(f"{name} is left out. {reason}")
    if args.seed is None:
        complain(f"seed {seed}")
    return 0
