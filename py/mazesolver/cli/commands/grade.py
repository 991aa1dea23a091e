"""Run or read each submission on a set of mazes, and grade it."""

import argparse
import traceback
from dataclasses import replace
from fnmatch import fnmatch
from itertools import product
from pathlib import Path

from ... import formats
from ...checking.cases.house_style import COURSE_STYLES, HouseStyle
from ...checking.check import declared_wordings
from ...checking.paths.orders import ORDERS, has_orders
from ...grading import batch, environment, maze_sets, report_files, reports, submissions
from ...grading.advice import advice
from ...grading.commands import Language, command
from ...grading.confinement import Policy, toolchain
from ...grading.results import Rules, Test
from ...grading.work import GradingSetup
from ...maze import MazeError, counted
from .. import BAD_INPUT, complain, inputs, options, outputs, show_progress
from ..options import add_repeatable
from .assignment import add_corners_option, sample_style

_LONGEST_WAIT = 86_400
_INTERRUPTED = 130
_READING_OPTIONS = "start", "goal", "format", "reverse", "lines", "columns", "swap", "from_one", "invert"


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("mazes", type=Path, metavar="MAZES", help="a folder of mazes, or one maze")
    add("files", nargs="+", metavar="SUBMISSION", help="a folder, a zip, a file, or a class's download")
    add("--like", metavar="SAMPLE", help="read the mazes strictly, in the dialect of this file")
    add_corners_option(parser)

    add = (group := parser.add_argument_group("running")).add_argument
    add("--run", metavar="CMD", help='such as "java Solver {maze}"; without {maze} it is on standard input')
    add_repeatable(group, "--build", "CMD", "run once, before")
    language = 'the commands for submissions that have FILES, such as "*.c"'
    add_repeatable(group, "--language", ("FILES", "BUILD", "RUN"), language, nargs=3)
    add("--timeout", type=float, default=10, metavar="SECONDS", help="for each run; default: %(default)s")
    add_repeatable(group, "--input", "TEXT", 'a line to type, such as "{maze}" for the name of the file')
    add_repeatable(group, "--with", "PATH", "add this of yours to every submission", dest="added", type=Path)
    add("--maze-name", default="maze.txt", metavar="NAME", help="of the maze's copy; default: %(default)s")
    add_repeatable(group, "--env", "NAME", "pass this variable on too")
    add("--jobs", type=int, metavar="N", help="runs at once; default: one for each core")
    options.add_wording(group)

    add = (group := parser.add_argument_group("confinement")).add_argument
    add_repeatable(group, "--allow", "PATH", "let programs read this", type=Path)
    add("--memory", type=int, metavar="MB", help="for each process, or 0; default: a quarter of all")
    add("--unconfined", action="store_true", help="run programs with your own rights, or in your container")

    add = parser.add_argument_group("requirements").add_mutually_exclusive_group().add_argument
    add("--shortest", action="store_true", help="require a shortest path")
    add("--order", type=str.upper, help="require the course algorithm's path in this order: UDRL, or course")

    add = (group := parser.add_argument_group("results")).add_argument
    add("--json", action="store_true", help="print a line of JSON for each submission, in place of the table")
    add("--csv", type=Path, metavar="PATH", help="write a grade sheet")
    add("--gradescope", type=Path, metavar="PATH", help="write results.json; for a class, a folder of them")
    add("--feedback", type=Path, metavar="DIR", help="write a page for each submission")
    add("--search", type=float, default=5, metavar="SECONDS", help="for a smallest failing maze; default: 5")
    add_repeatable(group, "--hide", "PATTERN", 'keep these mazes from students, as in "1*"')
    options.add_force(group)
    inputs.add_options(parser)
    parser.epilog = (
        "Without --run or --language, a submission holds saved printouts that are named after the mazes.\n"
        "Wildcards leave out what needs JUnit, unless a command or CLASSPATH names junit.\n"
        "Programs are confined by bubblewrap or, for root without it, run as another user.\n"
        "exit status: 0 all right, 1 not all right, 2 an error, 130 interrupted"
    )


def run(args: argparse.Namespace) -> int:
    try:
        return _run(args)
    except (MazeError, OSError, MemoryError):
        raise
    except Exception:  # Python would exit with 1, which here means that the class was graded.
        traceback.print_exc()
        return BAD_INPUT


def _run(args: argparse.Namespace) -> int:
    _check_options(args)
    files = maze_sets.maze_files(args.mazes)
    tests, languages = _tests(files, args), _languages(args)
    paths = list(map(Path, args.files))
    named = {Path(word).name for language in languages for words in language.commands for word in words}
    with submissions.collected(paths, named, complain) as handed_in:
        names = [each.name for each in handed_in]
        wanted = report_files.planned(names, args.csv, args.feedback, args.gradescope)
        answers = files[0].parent / maze_sets.EXPECTED
        secrets = [*files, answers, *paths, *(report.path for report in wanted)]
        secrets += [path for each in handed_in for _, path in each.parts]
        setup = _setup(args, languages, secrets)
        outputs.refuse_to_overwrite([report.path for report in wanted], args)
        for report in wanted:  # A fault here should show before the class is run.
            report.path.parent.mkdir(parents=True, exist_ok=True)
        grades, was_interrupted = batch.grade_all(handed_in, tests, setup, show_progress, complain)
    if grades:
        try:
            # The results of part of a class never replace those of a whole one.
            report_files.write(wanted, grades, args.force and not was_interrupted, complain)
        finally:  # A file that cannot be written must not cost the results.
            print("\n".join(map(reports.as_json, grades)) if args.json else reports.table(grades))
        for note in advice(grades, has_run=bool(languages)):
            complain(note)
    if was_interrupted:
        complain(f"Interrupted, with {len(grades)} of {counted(len(handed_in), 'submission')} graded.")
        return _INTERRUPTED
    return int(any(grade.failures for grade in grades))


def _check_options(args: argparse.Namespace) -> None:
    if not 0 < args.timeout <= _LONGEST_WAIT or not 0 <= args.search <= _LONGEST_WAIT:
        raise MazeError(f"--timeout and --search are numbers of seconds, up to {_LONGEST_WAIT:,}.")
    if args.jobs is not None and args.jobs < 1:
        raise MazeError("--jobs must be 1 or more.")
    if args.memory is not None and not 0 <= args.memory < 2**30:
        raise MazeError("--memory is a number of megabytes, or 0 for no limit.")
    if args.unconfined and args.memory:
        raise MazeError("--memory is part of the confinement, so it cannot go with --unconfined.")
    if missing := [path for path in (*args.allow, *args.added) if not path.exists()]:
        raise MazeError(f"There is nothing at {missing[0]}.")
    if args.corner_ends and not args.like:
        raise MazeError("--corner-ends says how to read a sample, so it needs --like.")
    if args.added and args.run is None and not args.language:
        raise MazeError("--with adds files to programs, so it needs --run or --language.")
    if args.order not in (None, "COURSE", *ORDERS):
        raise MazeError('--order takes U, D, R and L once each, as in UDRL, or the word "course".')
    if args.build and not args.run:
        raise MazeError("--build needs --run, the command that starts what was built.")
    for name in (args.maze_name, *(files for files, _, _ in args.language)):
        if not Path(name).name or Path(name).anchor or ".." in Path(name).parts:
            raise MazeError(f"{name!r} must name a file inside the submission.")


def _setup(args: argparse.Namespace, languages: list[Language], secrets: list[Path]) -> GradingSetup:
    for added, secret in product(args.added, secrets):
        if secret.exists() and secret.resolve().is_relative_to(added.resolve()):
            raise MazeError(f"--with {added} would give {secret} to every program. Name only your own files.")
    variables = environment.inherited(args.env)
    policy = None
    if languages and not args.unconfined:
        needed = toolchain.paths([words for language in languages for words in language.commands], variables)
        policy = Policy(secrets, needed + toolchain.with_targets(args.allow), args.memory)
    return GradingSetup(
        languages=languages,
        rules=Rules(args.shortest, args.order, declared_wordings(args.no_solution)),
        timeout=args.timeout,
        maze_name=args.maze_name,
        typed=args.input,
        added=args.added,
        variables=variables,
        policy=policy,
        jobs=args.jobs,
        search_seconds=args.search if args.feedback or args.gradescope else 0,
    )


def _languages(args: argparse.Namespace) -> list[Language]:
    given = [(files, [build], run) for files, build, run in args.language]
    given += [("", args.build, args.run)] if args.run is not None else []
    languages = [
        Language(files, list(filter(None, map(command, builds))), command(run))
        for files, builds, run in given
    ]
    if not all(language.run for language in languages):
        raise MazeError("The command to run is empty.")
    return languages


def _tests(paths: list[Path], args: argparse.Namespace) -> list[Test]:
    style = sample_style(args.like, args) if args.like else maze_sets.stored_style(paths[0].parent)
    if style and (given := [name for name in _READING_OPTIONS if getattr(args, name)]):
        raise MazeError(f"These mazes are read exactly as their dialect says, so leave out --{given[0]}.")
    for pattern in args.hide:
        if not any(_is_named(path, pattern) for path in paths):
            raise MazeError(f"--hide {pattern} matches no maze, so it would hide nothing.")
    tests = []
    for path in paths:
        test = _parsed(path, style, args) if style else _recognised(path, args)
        if args.order and not has_orders(test.maze):
            raise MazeError(f"{path}: A neighbour order needs a square maze without diagonal moves.")
        tests.append(test._replace(is_hidden=any(_is_named(path, each) for each in args.hide)))
    return tests


def _is_named(path: Path, pattern: str) -> bool:
    return fnmatch(path.name, pattern) or fnmatch(path.stem, pattern)


def _parsed(path: Path, style: HouseStyle, args: argparse.Namespace) -> Test:
    with inputs.naming(f"{path}, in the dialect of {args.like or maze_sets.STYLE_FILE}"):
        data = inputs.read_bytes(str(path))
        maze = formats.parse(data, style.dialect)
        if not maze.has_ends:
            raise MazeError("It has no start, or no finish.")
    if args.diagonal:  # A smaller maze would lose these moves when it is written.
        return Test(path.name, data, replace(maze, diagonal=True))
    return Test(path.name, data, maze, style)


def _recognised(path: Path, args: argparse.Namespace) -> Test:
    opened = inputs.open_and_tell(str(path), args)
    with inputs.naming(str(path)):
        opened.require_ends()
    style = COURSE_STYLES[opened.maze.style] if opened.format in ("wall-codes", "blocks") else None
    return Test(path.name, opened.data, opened.maze, style)
