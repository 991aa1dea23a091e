"""A book of mazes to print, as HTML. See docs/books.md."""

from .design import Design
from .pages import Book, make_book
from .recipe import BookRecipe, CustomOutline

__all__ = ["Book", "BookRecipe", "CustomOutline", "Design", "make_book"]
