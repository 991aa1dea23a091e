"""The pages of a book, and their style sheet."""

from collections.abc import Iterator
from typing import NamedTuple

from ...maze import counted
from ...solvers import solve
from ..palette import INK, PAPER
from ..svg import as_text
from .figures import Figure
from .recipe import CAPTION, GAP, GRIDS, PAPERS, Recipe


class Book(NamedTuple):
    title: str
    style: str
    body: str
    """It has no `style` attribute, so a page that forbids those can show it."""
    pages: int

    @property
    def html(self) -> str:
        """One file that needs no other."""
        return (
            '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width">\n'
            f"<title>{as_text(self.title or 'Mazes')}</title>\n"
            f"<style>\n{self.style}</style>\n{self.body}\n</html>\n"
        )


def make_book(recipe: Recipe) -> Book:
    puzzles, answers = [], []
    for number, (maze, difficulty) in enumerate(recipe.puzzles(), 1):
        figure, name = Figure(maze), f"Maze {number}"
        puzzles.append(_captioned(figure.svg(name), name, difficulty.capitalize()))
        if recipe.key:
            path = solve(maze).cells
            answers.append(
                _captioned(figure.svg(f"{name}, solved", path), name, counted(len(path) - 1, "move"))
            )
    title = as_text(recipe.title.strip())
    sheets = [*_sheets(title, puzzles, recipe.per_page)]
    if recipe.key:
        sheets += _sheets(f"{title}: answers" if title else "Answers", answers, recipe.key)
    note = f"<small>Made with Maze Solver: {as_text(str(recipe))}</small>"
    pages = [
        f'<section class="page">{sheet}<footer>{note * (number == len(sheets))}{number}</footer></section>\n'
        for number, sheet in enumerate(sheets, 1)
    ]
    return Book(
        recipe.title, _style(recipe.paper), f'<main class="book">\n{"".join(pages)}</main>', len(pages)
    )


def _captioned(svg: str, name: str, remark: str) -> str:
    return f"<figure><figcaption><b>{name}</b> <span>{remark}</span></figcaption>{svg}</figure>"


def _sheets(heading: str, figures: list[str], per_page: int) -> Iterator[str]:
    heading = f'<h1 dir="auto">{heading}</h1>' if heading else ""
    for first in range(0, len(figures), per_page):
        yield f'{heading}<div class="of-{per_page}">{"".join(figures[first : first + per_page])}</div>'


def _style(paper: str) -> str:
    """Lengths are multiples of --mm, which shrinks on a narrow screen. The page's own margin is 0, since a
    browser prints its address and the date in any other."""
    width, height = PAPERS[paper]

    def mm(length: float) -> str:
        return f"calc({length:g} * var(--mm))"

    grids = "".join(
        f".book .of-{count} {{ grid-template: repeat({rows}, minmax(0, 1fr)) / "
        f"repeat({cols}, minmax(0, 1fr)) }}\n"
        for count, (cols, rows) in GRIDS.items()
    )
    return f"""\
@page {{ size: {paper}; margin: 0 }}
body {{ margin: 0 }}
.book {{ --mm: 1mm; color: {INK}; font: {mm(3.6)} / 1.25 system-ui, sans-serif }}
.book .page {{
  box-sizing: border-box; width: {mm(width)}; height: {mm(height - 1)}; padding: {mm(12)} {mm(13)} {mm(9)};
  display: flex; flex-direction: column; gap: {mm(3)}; background: {PAPER}; break-inside: avoid;
}}
.book .page + .page {{ break-before: page }}
.book h1 {{ margin: 0; font-size: {mm(6)}; text-align: center; overflow-wrap: anywhere }}
.book .page > div {{ flex: 1; min-height: 0; display: grid; gap: {mm(GAP)} }}
{grids}\
.book figure {{ margin: 0; display: grid; grid-template: {mm(CAPTION)} minmax(0, 1fr) / minmax(0, 1fr) }}
.book figcaption {{ text-align: center }}
.book .of-1 figcaption {{ font-size: {mm(4.6)} }}
.book figcaption span {{ margin-left: 0.5em; color: #555 }}
.book svg {{ width: 100%; height: 100% }}
.book svg g {{ shape-rendering: geometricPrecision }}
.book footer {{ text-align: center; color: #555 }}
.book small {{ display: block; margin-bottom: {mm(1)}; font-size: {mm(2.6)}; overflow-wrap: anywhere }}
@media screen {{
  body {{ background: #8884 }}
  .book {{ --mm: min(1mm, (100vw - 40px) / {width}) }}
  .book .page {{ margin: 12px auto; box-shadow: 0 1px 4px #0006; content-visibility: auto }}
}}
"""
