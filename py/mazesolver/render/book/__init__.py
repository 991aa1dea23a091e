"""A book of mazes to print, as HTML. See docs/books.md."""

from .design import Design
from .pages import SETTINGS, Book, book_of
from .recipe import BookRecipe, CustomOutline

__all__ = ["SETTINGS", "Book", "BookRecipe", "CustomOutline", "Design", "book_of"]
