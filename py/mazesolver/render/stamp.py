"""Our own PNG: a chunk holds the maze, and a digest that ties it to the picture. See docs/exporting.md."""

import zlib
from collections.abc import Iterable, Iterator
from hashlib import sha256

from ..maze import MAX_BYTES, Maze, MazeError
from .record import to_json

SIGNATURE = b"\x89PNG\r\n\x1a\n"
USUAL_DPI, _MOST_DPI = 300, 9600

# The case of its letters tells an editor that the chunk is optional, private, and void once pixels change.
_OURS = b"maZE"
_APPEARANCE = b"IHDR", b"PLTE", b"tRNS", b"eXIf", b"IDAT"
_DIGEST_SIZE = 32

Chunk = tuple[bytes, bytes]


def stamp(png: bytes, maze: Maze, dpi: int = USUAL_DPI) -> bytes:
    """`png`, which must show `maze`, with the maze and the resolution inside."""
    if type(dpi) is not int or not 1 <= dpi <= _MOST_DPI:
        raise MazeError(f"A resolution is a whole number of dots an inch, from 1 to {_MOST_DPI:,}.")
    chunks = [chunk for chunk in _chunks(png) if chunk[0] not in (_OURS, b"pHYs")]
    if not png.startswith(SIGNATURE) or not chunks or chunks[-1][0] != b"IEND":
        raise MazeError("The picture is not a whole PNG. Save the maze as SVG.")
    dots_a_metre = round(dpi / 0.0254).to_bytes(4)
    chunks.insert(1, (b"pHYs", dots_a_metre * 2 + b"\1"))  # Across and down; the 1 says that it is metres.
    packed = zlib.compress(to_json(maze).encode())
    chunks.insert(-1, (_OURS, _digest(chunks, packed) + packed))
    return SIGNATURE + b"".join(
        len(body).to_bytes(4) + kind + body + zlib.crc32(kind + body).to_bytes(4) for kind, body in chunks
    )


def stamped_in(png: bytes) -> bytes | None:
    """The JSON that `stamp` put in, unless the picture has been changed since."""
    if _OURS not in png:
        return None
    stamped = next((body for kind, body in _chunks(png) if kind == _OURS), b"")
    digest, packed = stamped[:_DIGEST_SIZE], stamped[_DIGEST_SIZE:]
    if digest != _digest(_chunks(png), packed):
        return None
    try:
        return zlib.decompressobj().decompress(packed, MAX_BYTES)
    except zlib.error:
        return None


def _chunks(png: bytes) -> Iterator[Chunk]:
    at, kind = len(SIGNATURE), b""
    while kind != b"IEND" and (end := at + 12 + int.from_bytes(png[at : at + 4])) <= len(png):
        kind = png[at + 4 : at + 8]
        yield kind, png[at + 8 : end - 4]
        at = end


def _digest(chunks: Iterable[Chunk], packed: bytes) -> bytes:
    digest = sha256(packed)
    for kind, body in chunks:
        if kind in _APPEARANCE:
            digest.update(body)
    return digest.digest()
