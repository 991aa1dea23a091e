"""Decoding picture files for the command line. The page leaves this to the browser."""

import warnings
from io import BytesIO

from ..maze import MazeError
from . import TOO_LARGE, check_picture_size

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "PPM")


def open_picture(data: bytes) -> tuple[int, int, bytes]:
    """The width, height and RGBA bytes of a picture, turned the right way up."""
    if data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<") and b"<svg" in data[:4096]:
        raise MazeError("The command line cannot draw an SVG. Open it in the page, or save it as a PNG.")
    try:
        from PIL import Image, ImageOps
    except ImportError:
        raise MazeError("Reading a picture needs Pillow. Install it with: pip install pillow") from None
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data), formats=_FORMATS) as image:
            check_picture_size(*image.size)
            upright = ImageOps.exif_transpose(image)
            if upright.mode.startswith("I"):  # Converting 16-bit grey would clip it, not scale it.
                upright = upright.point(lambda value: value / 257)
            return upright.width, upright.height, upright.convert("RGBA").tobytes()
    except MazeError:
        raise
    except Image.DecompressionBombError:
        raise MazeError(TOO_LARGE) from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise MazeError(
            "This picture cannot be decoded: it is damaged, or not a PNG, JPEG, GIF, BMP or WebP. "
            "Save it again as a PNG."
        ) from None
