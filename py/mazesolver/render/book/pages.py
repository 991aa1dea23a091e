"""The pages of a book, in their order."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import fields
from math import ceil
from typing import Any, NamedTuple

from ...generators import generate
from ...maze import MazeError, check_choice
from ...solvers import solve
from ..palette import INK
from ..svg import as_text
from .design import PICTURE, Design
from .figures import Figure, ems, is_better_on_its_side
from .paper import SIDE_MARGINS, size_of, slot_of
from .puzzles import puzzles
from .recipe import BookRecipe
from .style import TEXT_LINE, TEXT_TYPE, style_sheet

_OF_RECIPE, _OF_DESIGN = ([field.name for field in fields(kind)] for kind in (BookRecipe, Design))
SETTINGS = _OF_RECIPE + _OF_DESIGN


class Book(NamedTuple):
    title: str
    recipe: str
    style: str
    body: str
    """It has no `style` attribute, so a page that forbids those can show it."""
    pages: int

    @property
    def html(self) -> str:
        """One file that needs no other."""
        return (
            '<!doctype html>\n<html>\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width">\n'
            f'<meta name="recipe" content="{as_text(self.recipe)}">\n'
            f"<title>{as_text(self.title or 'Mazes')}</title>\n"
            "<style>\nbody { margin: 0 }\n@media screen { body { background: #8884 } }\n"
            f"{self.style}</style>\n{self.body}\n</html>\n"
        )


def book_of(settings: Mapping[str, Any]) -> Book:
    """The settings are the fields of `BookRecipe` and of `Design`."""
    for name in settings:
        check_choice("setting", name, SETTINGS)
    recipe = BookRecipe(**{name: settings[name] for name in settings if name in _OF_RECIPE})
    design = Design(**{name: settings[name] for name in settings if name in _OF_DESIGN})
    wants_title_page = design.title_page or design.author.strip() or design.text.strip()
    front = [_title_page(recipe, design)] if wants_title_page and design.only != "key" else []
    sheets = list(_sheets(recipe, design))
    if design.show_recipe:
        # A line may break between the options, but not at their hyphens.
        options = (f"<span>{as_text(option)}</span>" for option in re.split(" (?=--)", str(recipe)))
        sheets[-1] += f"<small>{' '.join(options)}</small>"
    pages: list[str] = []
    for sheet in front + sheets:
        # Blank backs are counted but bear no number, as in any book.
        pages.append(sheet if sheet in front else f"{sheet}<footer>{len(pages) + 1}</footer>")
        if design.blank_backs:
            pages.append("")
    sections = "".join(f'<section class="page">{page}</section>\n' for page in pages)
    body = f'<div class="book">\n{sections}{_icons(design)}</div>'
    style = style_sheet(recipe.paper, design, len(pages))
    return Book(design.title, str(recipe), style, body, len(pages))


def _sheets(recipe: BookRecipe, design: Design) -> Iterator[str]:
    """What stands on each page of mazes and of answers."""
    has_key = design.only != "puzzles" and design.key > 0
    shares_last_page = design.show_recipe and not has_key
    slot = slot_of(recipe.paper, recipe.per_page, has_recipe=shares_last_page)
    words = {end: design.say(end) for end in ("start", "finish")}
    icons = [end for end in words if getattr(design, f"{end}_icon")]
    questions, answers, last_cramped = [], [], 0
    for number, (maze, difficulty) in enumerate(puzzles(recipe), 1):
        # The recipe alone decides this, so that a key that is printed later lies the same way.
        is_turned = is_better_on_its_side(maze, recipe.room)
        figure, name = Figure(maze, slot, design.wall, is_turned), design.say("maze", number)
        if design.only != "key":
            svg, fits_a_pencil = figure.puzzle(name, words, icons)
            questions.append(_captioned(svg, name, design.say(difficulty)))
            if not fits_a_pencil:
                last_cramped = number
        if has_key:
            path = solve(maze).cells
            if design.wall:  # In so small a picture, thick walls would hide the line and thin ones vanish.
                figure = Figure(maze, slot, None, is_turned)
            answers.append(_captioned(figure.answer(name, path), name, design.say("moves", len(path) - 1)))

    title = design.title.strip()
    head = _element("h1", title)
    if design.name_line:
        blanks = (
            f"<span>{as_text(design.say(word))}</span>" for word in ("name", "date") if design.say(word)
        )
        head += f'<header dir="auto">{"".join(blanks)}</header>'
    yield from _paginated(head, questions, recipe.per_page)
    on_earlier_pages = (recipe.count - 1) // recipe.per_page * recipe.per_page
    if shares_last_page and last_cramped > on_earlier_pages:
        yield ""  # The recipe gets a page of its own, and leaves these mazes their room.
    if answers:
        heading = " · ".join(filter(None, [title, design.say("answers")]))
        yield from _paginated(_element("h1", heading), answers, design.key)


def _paginated(head: str, figures: list[str], per_page: int) -> Iterator[str]:
    for first in range(0, len(figures), per_page):
        yield f'{head}<div class="of-{per_page}">{"".join(figures[first : first + per_page])}</div>'


def _captioned(svg: str, name: str, remark: str) -> str:
    caption = f"<b>{as_text(name)}</b> <span>{as_text(remark)}</span>"
    return f'<figure><figcaption dir="auto">{caption}</figcaption>{svg}</figure>'


def _title_page(recipe: BookRecipe, design: Design) -> str:
    """It has a small solved maze, which shows the reader what to do."""
    width, height = size_of(recipe.paper)
    text = design.text.strip()
    lines = sum(max(1, ceil(ems(line) * TEXT_TYPE / (width - SIDE_MARGINS))) for line in text.splitlines())
    if lines > (most := int(height * 0.4 / TEXT_LINE)):
        raise MazeError(f"The text takes about {lines} lines, and the title page has room for {most}.")
    maze = generate(6, shape="round", seed=0, difficulty="medium")
    picture = Figure(maze, (width, height)).answer(design.title, solve(maze).cells, 0.25)
    return (
        f'<div class="front">{_element("h1", design.title)}{_element("h2", design.author)}'
        f"{picture}{_element('p', text)}</div>"
    )


def _icons(design: Design) -> str:
    """The pictures for the ends, 100 units square, which every figure refers to."""
    pictures = ""
    grey = ' filter="url(#book-grey)"' if design.black else ""
    for end, icon in (("start", design.start_icon), ("finish", design.finish_icon)):
        if PICTURE.fullmatch(icon):
            pictures += f'<image id="book-{end}" href="{icon}" width="100" height="100"{grey}/>'
        elif icon:
            pictures += (
                f'<text id="book-{end}" x="50" y="80" font-size="82" text-anchor="middle" fill="{INK}"{grey}>'
                f"{as_text(icon)}</text>"
            )
    greying = '<filter id="book-grey"><feColorMatrix type="saturate" values="0"/></filter>'
    return pictures and f'<svg class="icons" aria-hidden="true"><defs>{greying}{pictures}</defs></svg>'


def _element(tag: str, text: str) -> str:
    return f'<{tag} dir="auto">{as_text(text)}</{tag}>' if text.strip() else ""
