"""A book of mazes to print, as HTML. See docs/books.md."""

from .design import Design
from .pages import Book, make_book
from .recipe import Outline, Recipe

__all__ = ["Book", "Design", "Outline", "Recipe", "make_book"]
