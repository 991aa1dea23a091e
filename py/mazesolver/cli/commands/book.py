"""Make a book of mazes to print, as one HTML file."""

import argparse
import random
import re
from dataclasses import fields

from ...generators import GENERATORS
from ...masks import OUTLINES
from ...maze import MazeError, counted
from ...render.book import Recipe, make_book
from ...render.book.recipe import ANSWERS_A_PAGE, DIFFICULTIES, PAPERS, PUZZLES_A_PAGE
from ...shapes import SHAPES
from .. import complain, outputs


def _names(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()


def _span(text: str) -> list[str]:
    """One value for the whole book, or those of its first and last mazes."""
    ends = re.split(r"\s*(?:-|,|\.\.| to )\s*", text.strip().lower())
    return ends * 2 if len(ends) == 1 else ends


def _sizes(text: str) -> list[int]:
    try:
        return list(map(int, _span(text)))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a size. Write 15, or 10-24") from None


def configure(parser: argparse.ArgumentParser) -> None:
    usual, add = Recipe(0), parser.add_argument
    add("--title", metavar="TEXT", help=f"at the head of each page; default: {usual.title}")
    add("--count", type=int, metavar="N", help=f"how many mazes; default: {usual.count}")
    add("--shapes", type=_names, metavar="A,B", help=f"taking turns: {', '.join(SHAPES)}; default: square")
    add("--outlines", type=_names, metavar="A,B", help=f"taking turns: none, {', '.join(OUTLINES)}")
    add("--size", type=_sizes, metavar="FIRST-LAST", help="cells across; default: {}-{}".format(*usual.size))
    add(
        "--difficulty",
        type=_span,
        metavar="FIRST-LAST",
        help=f"of {', '.join(DIFFICULTIES)}; default: {'-'.join(usual.difficulty)}",
    )
    add("--algorithm", choices=GENERATORS, metavar="NAME", help=f"default: {usual.algorithm}")
    add("--loops", type=float, metavar="SHARE", help="from 0 to 1")
    add("--per-page", type=int, choices=PUZZLES_A_PAGE, help=f"mazes a page; default: {usual.per_page}")
    add("--key", type=int, choices=ANSWERS_A_PAGE, help=f"answers a page, 0 for no key; default: {usual.key}")
    add("--paper", type=str.lower, choices=PAPERS, help=f"default: {usual.paper}")
    add("--seed", type=int, metavar="N", help="default: a new one, which is printed on the last page")
    outputs.add_file_options(parser.add_argument_group("writing"))


def run(args: argparse.Namespace) -> int:
    if args.output and args.output.suffix.lower() not in ("", ".html", ".htm"):
        raise MazeError(
            "A book is HTML. Name the file .html, then print it, or save it as PDF, in a browser."
        )
    outputs.refuse_to_overwrite([args.output], args)
    if args.seed is None:
        args.seed = random.randrange(1_000_000)
    given = {
        field.name: value for field in fields(Recipe) if (value := getattr(args, field.name)) is not None
    }
    book = make_book(recipe := Recipe(**given))
    outputs.write(book.html.encode(), args.output, args)
    complain(f"{counted(book.pages, 'page')}: {recipe}")
    return 0
