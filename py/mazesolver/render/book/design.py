"""How a book looks, and what it says. None of it changes the mazes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from ...maze import MazeError, check_choice
from ..drawing import check_wall

ANSWERS_A_PAGE = 0, 4, 6, 9
PARTS = "puzzles", "key"

WORDING = {
    "maze": "Maze #",
    "easy": "Easy",
    "medium": "Medium",
    "hard": "Hard",
    "start": "Start",
    "finish": "Finish",
    "answers": "Answers",
    "moves": "# moves",
    "name": "Name",
    "date": "Date",
}
"""Every word that a book prints of its own accord. A # stands for the number."""

PICTURE = re.compile(r"data:image/(?:png|jpeg|gif|webp|svg\+xml);base64,[A-Za-z0-9+/=]+")
MAX_PICTURE_BYTES = 2_000_000

_LONGEST = {"title": 100, "author": 100, "text": 1500}
_LONGEST_WORDING, _LONGEST_EMOJI = 24, 12  # One emoji can be made of many characters.


@dataclass(frozen=True)
class Design:
    title: str = "Mazes"
    title_page: bool = False
    author: str = ""
    text: str = ""
    """For the title page, which an author or a text brings with it."""
    key: int = 6
    """Answers a page, or 0 for no key."""
    only: str | None = None
    blank_backs: bool = False
    name_line: bool = False
    show_recipe: bool = True
    black: bool = False
    wall: float | None = None
    start_icon: str = ""
    """An emoji, or a picture as a data URL."""
    finish_icon: str = ""
    wording: Mapping[str, str] = field(default_factory=dict)
    """What differs from `WORDING`."""

    def __post_init__(self) -> None:
        for name, longest in _LONGEST.items():
            _check_length(f"The {name}", getattr(self, name), longest)
        for name, words in self.wording.items():
            check_choice("printed word", name, WORDING)
            _check_length(f"The word for {name!r}", words, _LONGEST_WORDING)
        if self.key not in ANSWERS_A_PAGE:
            raise MazeError("A page of the key holds 4, 6 or 9 answers. Choose 0 for no key.")
        if self.only is not None:
            check_choice("part of a book", self.only, PARTS)
        if self.only == "key" and not self.key:
            raise MazeError("To print only the key, choose 4, 6 or 9 answers a page.")
        check_wall(self.wall)
        for icon in (self.start_icon, self.finish_icon):
            is_too_wide = len(icon) > _LONGEST_EMOJI or sum(map(str.isalnum, icon)) > 1
            if is_too_wide and not PICTURE.fullmatch(icon):
                raise MazeError("An end takes one emoji, or a picture in PNG, JPEG, GIF, WebP or SVG.")
            if len(icon) * 3 // 4 > MAX_PICTURE_BYTES:
                raise MazeError(f"A picture for an end may have up to {MAX_PICTURE_BYTES // 10**6} MB.")

    def say(self, name: str, number: int | None = None) -> str:
        words = self.wording.get(name, WORDING[name]).strip()
        if number is None or not words:
            return words
        return words.replace("#", str(number)) if "#" in words else f"{words} {number}"


def _check_length(subject: str, text: str, longest: int) -> None:
    if len(text) > longest:
        raise MazeError(f"{subject} has {len(text):,} characters. Shorten it to {longest:,}.")
