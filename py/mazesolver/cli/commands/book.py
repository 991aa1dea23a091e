"""Make a book of mazes to print, as PDF or HTML."""

import argparse
import re
from base64 import b64encode
from os.path import isfile
from pathlib import Path

from ...decoding import decode
from ...formats.readers.images import is_picture
from ...generators import GENERATORS
from ...masks import OUTLINES
from ...masks.fitting import wrappings
from ...maze import MazeError, counted
from ...render.book import SETTINGS, BookRecipe, CustomOutline, Design, book_of
from ...render.book.design import ANSWERS_A_PAGE, PARTS, WORDING
from ...render.book.recipe import NO_OUTLINE, PUZZLES_A_PAGE, USUAL_SIZES
from ...shapes import SHAPES
from .. import complain, inputs, outputs, pdf
from ..options import add_repeatable, seed_of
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
    usual, recipe = BookRecipe(0), parser.add_argument_group("the recipe, which decides the mazes")
    add = recipe.add_argument
    add("--count", type=int, metavar="N", help=f"how many mazes; default: {usual.count}")
    add("--shapes", type=_names, metavar="A,B", help=f"taking turns: {', '.join(SHAPES)}; default: square")
    add("--outlines", default="", metavar="A,B", help=f"taking turns: none, {', '.join(OUTLINES)}, or files")
    add_repeatable(recipe, "--word", "TEXT", "one more outline")
    add("--size", type=_sizes, metavar="FIRST-LAST", help="cells across; usually {}-{}".format(*USUAL_SIZES))
    add("--difficulty", type=_span, metavar="FIRST-LAST", help="easy, medium or hard; default: easy-hard")
    add("--algorithm", choices=GENERATORS, metavar="NAME", help=f"default: {usual.algorithm}")
    add("--loops", type=float, metavar="SHARE", help="from 0 to 1")
    add("--per-page", type=int, choices=PUZZLES_A_PAGE, help=f"mazes a page; default: {usual.per_page}")
    add("--paper", type=str.lower, metavar="SIZE", help="a4 (default), a5, letter, 6x9, 148x210mm and so on")
    add("--seed", type=int, metavar="N", help="default: a new one")

    add = (pages := parser.add_argument_group("the pages")).add_argument
    add("--title", metavar="TEXT", help=f"at the head of each page; default: {Design.title}")
    add("--title-page", action="store_true", help="--author and --text also bring one")
    add("--author", metavar="TEXT")
    add("--text", metavar="TEXT|FILE", help="for the title page, such as copyright and instructions")
    add("--key", type=int, choices=ANSWERS_A_PAGE, help=f"answers a page, or 0; default: {Design.key}")
    add("--only", choices=PARTS, help="print one part")
    add("--blank-backs", action="store_true", help="leave the back of each page empty")
    add("--name-line", action="store_true", help="a line for name and date, as on a worksheet")
    add("--no-recipe", dest="show_recipe", action="store_false", help="keep the recipe off the last page")
    add("--black", action="store_true", help="use black ink alone")
    outputs.add_wall_option(pages)
    add("--start-icon", default="", metavar="EMOJI|FILE", help="stands at the start")
    add("--finish-icon", default="", metavar="EMOJI|FILE", help="stands at the finish")
    add_repeatable(pages, "--say", "WORD=TEXT", f"reword: {', '.join(WORDING)}", type=_saying)

    outputs.add_file_options(writing := parser.add_argument_group("writing"))
    writing.add_argument("--browser", metavar="PATH", help="the Chrome, Edge or Chromium that makes a PDF")


def run(args: argparse.Namespace) -> int:
    ending = args.output.suffix.lower() if args.output else ""
    if ending not in ("", ".html", ".htm", ".pdf"):
        raise MazeError("A book is a PDF or HTML. Name the file .pdf or .html.")
    if args.seed is None and args.only == "key":
        raise MazeError("A key must fit the puzzles that were printed. Give their recipe, with its --seed.")
    browser = pdf.find_browser(args.browser) if ending == ".pdf" else None
    # HTML holds its recipe unseen. A PDF is what gets handed out, so its recipe is kept beside it.
    recipe_file = args.output.with_suffix(".recipe.txt") if browser and not args.show_recipe else None
    outputs.refuse_to_overwrite([args.output, recipe_file], args)

    words = [CustomOutline(word, tuple(wrappings(word)), is_word=True) for word in args.word]
    settings = vars(args) | {
        "seed": seed_of(args),
        "outlines": [*_outlines(args.outlines), *words],
        "text": _text(args.text or ""),
        "start_icon": _icon(args.start_icon),
        "finish_icon": _icon(args.finish_icon),
        "wording": dict(args.say),
        "wall": args.thickness,
    }
    book = book_of({name: settings[name] for name in SETTINGS if settings[name] is not None})
    data = pdf.to_pdf(book.html, browser, args.output.parent) if browser else book.html.encode()
    outputs.write(data, args.output, args)
    complain(f"{counted(book.pages, 'page')}. Recipe: {book.recipe}")
    if recipe_file:
        outputs.write(f"{book.recipe}\n".encode(), recipe_file, args)
        complain(f"The recipe is kept in {recipe_file}.")
    return 0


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
    return decode(inputs.read_named(given))


def _icon(given: str) -> str:
    if "." not in given:
        return given.strip()
    data = inputs.read_named(given)
    if not is_picture(data):
        raise MazeError(f"{given} is not a picture.")
    kind = Path(given).suffix[1:].lower().replace("jpg", "jpeg").replace("svg", "svg+xml")
    return f"data:image/{kind};base64,{b64encode(data).decode()}"
