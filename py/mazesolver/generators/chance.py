"""Random choices that are the same on every Python.

The random module promises a stable sequence for `random()` alone. `choice`, `shuffle` and `randbytes` may
change between releases, so generators draw everything from that one method: `int(random() * n)` is below n.
"""

from array import array
from collections.abc import Callable
from math import floor

from .. import lanes

Random = Callable[[], float]

_BYTES_A_DRAW = 6  # A draw holds 53 random bits.


def noise(random: Random, count: int) -> bytes:
    """`count` random bytes."""
    span = float(256**_BYTES_A_DRAW)
    draws = range(0, count, _BYTES_A_DRAW)
    return b"".join([floor(random() * span).to_bytes(_BYTES_A_DRAW, "little") for _ in draws])[:count]


def coins(random: Random, count: int) -> bytes:
    """`count` bytes, each 0 or 1."""
    return noise(random, count).translate(lanes.has(1))


def take(random: Random, items: "array[int]") -> int:
    """Remove a random item in constant time, and return it."""
    at = floor(random() * len(items))
    item, items[at] = items[at], items[-1]
    items.pop()
    return item
