"""Decoding picture files for the command line. The page leaves this to the browser."""

import re
import warnings
from io import BytesIO
from typing import TYPE_CHECKING, cast

from ..maze import MazeError
from . import TOO_LARGE, check_picture_size

if TYPE_CHECKING:
    from PIL.Image import Image as PillowImage

_HEIC = re.compile(rb"....ftyp(hei[cxms]|hev[cx]|m[is]f1)", re.S)


def _opened(data: bytes) -> "PillowImage":
    from PIL import Image

    Image.init()
    # PostScript is a program, which Pillow would hand to Ghostscript to run.
    return Image.open(BytesIO(data), formats=[name for name in Image.ID if name != "EPS"])


def is_known_to_pillow(data: bytes) -> bool:
    if _HEIC.match(data):  # It needs a plug-in, and without one the error should name the format.
        return True
    try:
        with warnings.catch_warnings(action="ignore"), _opened(data):
            return True
    except Exception:  # No Pillow, or any of the errors of its many readers.
        return False


def open_picture(data: bytes) -> tuple[int, int, bytes]:
    """The width, height and RGBA bytes of a picture, turned the right way up."""
    if data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<") and b"<svg" in data[:4096]:
        raise MazeError("The command line cannot draw an SVG. Open it in the page, or save it as a PNG.")
    try:
        from PIL import Image, ImageOps
    except ImportError:
        raise MazeError("Reading a picture needs Pillow. Install it with: pip install pillow") from None
    try:
        with warnings.catch_warnings(action="ignore"), _opened(data) as image:
            check_picture_size(*image.size)
            upright = ImageOps.exif_transpose(image)
            if upright.mode[0] in "IF":  # Converting deep grey would clip it, not scale it.
                upright = upright.convert("F")
                scale = 255 / (cast("float", upright.getextrema()[1]) or 1)
                upright = upright.point(lambda value: value * scale)
            return upright.width, upright.height, upright.convert("RGBA").tobytes()
    except MazeError:
        raise
    except Image.DecompressionBombError:
        raise MazeError(TOO_LARGE) from None
    except (OSError, ValueError, SyntaxError, EOFError, NotImplementedError):
        if _HEIC.match(data):
            raise MazeError(
                "This is a HEIC picture, which Pillow cannot decode. Convert it to JPEG: with "
                '"sips -s format jpeg IN.heic --out OUT.jpg" on a Mac, or "heif-convert IN.heic OUT.jpg".'
            ) from None
        raise MazeError(
            "This picture cannot be decoded: it is damaged, or of a kind that Pillow does not know. "
            "Save it again as a PNG."
        ) from None
