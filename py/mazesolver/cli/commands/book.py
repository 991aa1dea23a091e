"""Make a book of mazes to print, as PDF or HTML."""

import argparse
import random
import re
from base64 import b64encode
from dataclasses import fields
from os.path import isfile
from pathlib import Path
from typing import Any

from ...decoding import decode
from ...formats.readers.images import is_picture
from ...generators import GENERATORS
from ...masks import OUTLINES
from ...masks.fitting import wrappings
from ...maze import MazeError, counted
from ...render.book import BookRecipe, CustomOutline, Design, make_book
from ...render.book.design import ANSWERS_A_PAGE, PARTS, WORDING
from ...render.book.recipe import DIFFICULTIES, NO_OUTLINE, PUZZLES_A_PAGE, USUAL_SIZES
from ...shapes import SHAPES
from .. import complain, inputs, outputs, pdf
from .generate import read_mask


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


def _saying(text: str) -> tuple[str, str]:
    name, equals, words = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} has no =. Write, for example, start=Départ")
    return name.strip().lower(), words


def configure(parser: argparse.ArgumentParser) -> None:
    usual, add = BookRecipe(0), parser.add_argument_group("the recipe, which decides the mazes").add_argument
    add("--count", type=int, metavar="N", help=f"how many mazes; default: {usual.count}")
    add("--shapes", type=_names, metavar="A,B", help=f"taking turns: {', '.join(SHAPES)}; default: square")
    add("--outlines", default="", metavar="A,B", help=f"taking turns: none, {', '.join(OUTLINES)}, or files")
    add("--word", action="append", default=[], metavar="TEXT", help="one more outline; repeatable")
    add("--size", type=_sizes, metavar="FIRST-LAST", help="cells across; default: {}-{}".format(*USUAL_SIZES))
    add(
        "--difficulty",
        type=_span,
        metavar="FIRST-LAST",
        help=f"{', '.join(DIFFICULTIES)}; default: easy-hard",
    )
    add("--algorithm", choices=GENERATORS, metavar="NAME", help=f"default: {usual.algorithm}")
    add("--loops", type=float, metavar="SHARE", help="from 0 to 1")
    add("--per-page", type=int, choices=PUZZLES_A_PAGE, help=f"mazes a page; default: {usual.per_page}")
    add(
        "--paper",
        type=str.lower,
        metavar="SIZE",
        help="a4 (default), a5, letter, or such as 6x9 or 148x210mm",
    )
    add("--seed", type=int, metavar="N", help="default: a new one")

    add = (pages := parser.add_argument_group("the pages")).add_argument
    add("--title", metavar="TEXT", help=f"at the head of each page; default: {Design.title}")
    add("--title-page", action="store_true", help="--author and --text also bring one")
    add("--author", metavar="TEXT")
    add("--text", metavar="TEXT|FILE", help="for the title page, such as copyright and instructions")
    add(
        "--key", type=int, choices=ANSWERS_A_PAGE, help=f"answers a page, 0 for no key; default: {Design.key}"
    )
    add("--only", choices=PARTS, help="print one part")
    add("--blank-backs", action="store_true", help="leave the back of each page empty")
    add("--name-line", action="store_true", help="a line for name and date, as on a worksheet")
    add("--no-recipe", dest="show_recipe", action="store_false", help="keep the recipe off the last page")
    add("--black", action="store_true", help="use black ink alone")
    outputs.add_wall_option(pages)
    add("--start-icon", default="", metavar="EMOJI|FILE", help="stands at the start")
    add("--finish-icon", default="", metavar="EMOJI|FILE", help="stands at the finish")
    add(
        "--say",
        type=_saying,
        action="append",
        default=[],
        metavar="WORD=TEXT",
        help=f"reword: {', '.join(WORDING)}",
    )

    outputs.add_file_options(writing := parser.add_argument_group("writing"))
    writing.add_argument("--browser", metavar="PATH", help="the Chrome, Edge or Chromium that makes a PDF")


def run(args: argparse.Namespace) -> int:
    ending = args.output.suffix.lower() if args.output else ""
    if ending not in ("", ".html", ".htm", ".pdf"):
        raise MazeError("A book is a PDF or HTML. Name the file .pdf or .html.")
    browser = pdf.find_browser(args.browser) if ending == ".pdf" else None
    # HTML holds its recipe unseen. A PDF is what gets handed out, so its recipe is kept beside it.
    recipe_file = args.output.with_suffix(".recipe.txt") if browser and not args.show_recipe else None
    outputs.refuse_to_overwrite([args.output, recipe_file], args)
    if args.output and not args.output.parent.is_dir():
        raise MazeError(f"There is no folder {args.output.parent}.")

    words = [CustomOutline(word, tuple(wrappings(word)), is_word=True) for word in args.word]
    settings = vars(args) | {
        "seed": _seed(args),
        "outlines": [*_outlines(args.outlines), *words],
        "text": _text(args.text or ""),
        "start_icon": _icon(args.start_icon),
        "finish_icon": _icon(args.finish_icon),
        "wording": dict(args.say),
        "wall": args.thickness,
    }
    book = make_book(BookRecipe(**_given(BookRecipe, settings)), Design(**_given(Design, settings)))
    data = pdf.to_pdf(book.html, browser, args.output.parent) if browser else book.html.encode()
    outputs.write(data, args.output, args)
    complain(f"{counted(book.pages, 'page')}. Recipe: {book.recipe}")
    if recipe_file:
        outputs.write(f"{book.recipe}\n".encode(), recipe_file, args)
        complain(f"The recipe is kept in {recipe_file}.")
    return 0


def _given(kind: type[BookRecipe | Design], settings: dict[str, Any]) -> dict[str, Any]:
    return {field.name: settings[field.name] for field in fields(kind) if settings[field.name] is not None}


def _seed(args: argparse.Namespace) -> int:
    if args.seed is None and args.only == "key":
        raise MazeError("A key must fit the puzzles that were printed. Give their recipe, with its --seed.")
    return random.randrange(1_000_000) if args.seed is None else int(args.seed)


def _outlines(text: str) -> list[str | CustomOutline]:
    outlines: list[str | CustomOutline] = []
    for piece in map(str.strip, text.split(",")):
        is_built_in = piece in (NO_OUTLINE, *OUTLINES)
        if not is_built_in and ("." in piece or isfile(piece)):
            outlines.append(CustomOutline(piece, read_mask(piece)[:1]))
        else:
            outlines += _names(piece)
    return outlines


def _text(given: str) -> str:
    if not isfile(given) and not re.fullmatch(r"\S+\.txt", given):
        return given
    with inputs.naming(given):
        return decode(inputs.read_bytes(given))


def _icon(given: str) -> str:
    if "." not in given:
        return given.strip()
    with inputs.naming(given):
        data = inputs.read_bytes(given)
        if not is_picture(data):
            raise MazeError("This is not a picture.")
    kind = Path(given).suffix[1:].lower().replace("jpg", "jpeg").replace("svg", "svg+xml")
    return f"data:image/{kind};base64,{b64encode(data).decode()}"
