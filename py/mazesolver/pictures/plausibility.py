"""Telling a maze from noise, print and ordinary photographs."""

from .masks import Mask
from .planes import Box, Plane


def is_noise(ink: Plane) -> bool:
    """In noise, an eighth of all 2 by 2 squares are chequered. Walls hardly ever meet only at a corner."""
    sample = Mask.of(ink.crop(Box(0, 0, min(ink.width, 300), min(ink.height, 300))))
    changes = sample.bits ^ sample.bits >> 1
    chequered = changes & changes >> sample.width & (sample.bits ^ sample.bits >> sample.width)
    return chequered.bit_count() > 0.085 * sample.width * sample.height
