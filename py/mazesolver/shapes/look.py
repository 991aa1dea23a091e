"""The proportions that make a shape look right in a terminal and on paper. They were chosen by eye."""

from typing import NamedTuple


class Scale(NamedTuple):
    """From the units of the grid to the dots or characters of a terminal."""

    across: float
    down: float
    top: float = 0.0
    left: float = 0.0


class Appearance(NamedTuple):
    """The defaults serve any shape."""

    in_colour: tuple[Scale, ...] = (Scale(5, 5, 0.5, 0.5), Scale(4, 4, 0.5, 0.5))
    """Best first. A scale that puts the corners on whole dots makes like walls look alike."""
    in_letters: Scale = Scale(6, 3, 0.5, 0.5)
    has_line_art: bool = False
    """Whether slashes, bars and underscores can draw its walls at that scale. If not, # does."""
    unit: float = 1
    """The length of its unit at which its passages look as wide as those between squares of length 1."""
    boldness: float = 1
    """How much heavier its walls and marks are drawn, where its passages are wider than a unit."""
    least_outline: float = 7.5
    """How many units thick an outline must be, on average, to be recognised."""
    coarseness: float = 1.5
    """How much larger letters must be than on squares, which follow upright and level edges closely."""
    rim_share: float = 0.5
    """A path that has more than this share of its cells on the rim is seen to follow the outer wall."""
