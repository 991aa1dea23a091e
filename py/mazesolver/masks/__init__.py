"""Silhouettes to make a maze in: built-in outlines, words, drawings in text, and pictures."""

from .font import can_spell, lettering, word
from .mask import Mask
from .outlines import OUTLINES, outline
from .reading import from_pixels, from_text

__all__ = "OUTLINES", "Mask", "can_spell", "from_pixels", "from_text", "lettering", "outline", "word"
