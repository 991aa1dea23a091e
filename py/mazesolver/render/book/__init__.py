"""A book of mazes to print, as HTML. See docs/exporting.md."""

from .pages import Book, make_book
from .recipe import Recipe

__all__ = ["Book", "Recipe", "make_book"]
