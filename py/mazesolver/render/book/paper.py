"""The size of a page, its margins, and the room that it has for each maze. Lengths are in millimetres."""

import re

from ...masks.fitting import Room
from ...maze import MazeError

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4), "a5": (148, 210)}

GRIDS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3), 9: (3, 3)}
"""The columns and rows of a page, by how many mazes it holds."""

GAP, CAPTION = 8, 8

SIDE_MARGINS = 26
"""The inner and the outer together. Their sum is fixed, so that the count of pages changes no maze."""

_HEAD_AND_FOOT, _RECIPE = 40, 10
_OFFICE_AREA = 184, 245  # It lies between those of A4 and Letter, so that one recipe fits either.
_SHORTEST_SIDE, _LONGEST_SIDE = 100, 600

_TRIM = re.compile(r"(\d+(?:\.\d+)?) *(?:in|cm|mm)? *(?:x|×|by) *(\d+(?:\.\d+)?) *(in|cm|mm)?")
_MILLIMETRES = {"in": 25.4, "cm": 10, "mm": 1}


def size_of(paper: str) -> Room:
    if paper in PAPERS:
        return PAPERS[paper]
    if not (trim := _TRIM.fullmatch(paper)):
        raise MazeError(
            f"There is no paper called {paper!r}. Choose {', '.join(PAPERS)}, or give a width and a height, "
            "such as 6x9 in inches, or 148x210mm."
        )
    width, height = (round(float(side) * _MILLIMETRES[trim[3] or "in"], 2) for side in trim.group(1, 2))
    if min(width, height) < _SHORTEST_SIDE or max(width, height) > _LONGEST_SIDE:
        raise MazeError(
            f"That paper is {width:g} by {height:g} mm, and a side must be from {_SHORTEST_SIDE} to "
            f"{_LONGEST_SIDE} mm. A size is in inches unless it ends in mm or cm."
        )
    return width, height


def slot_of(paper: str, per_page: int, has_recipe: bool = False) -> Room:
    """The room for one maze and its arrows."""
    width, height = size_of(paper)
    area = _OFFICE_AREA if paper in ("a4", "letter") else (width - SIDE_MARGINS, height - _HEAD_AND_FOOT)
    if has_recipe:
        area = area[0], area[1] - _RECIPE
    across, down = ((side + GAP) / count - GAP for side, count in zip(area, GRIDS[per_page], strict=True))
    return across, down - CAPTION


def gutter(pages: int) -> float:
    """The inner margin. Binders ask for 0.375 inches up to 150 pages, 0.5 up to 300 and 0.75 up to 700.

    We give more where the outer margin can spare it, since a pencil cannot work in the fold.
    """
    return 15 if pages <= 150 else 17 if pages <= 300 else 19.2
