"""The maze inside an SVG whose strokes alone do not tell it, and a digest that ties the two together."""

import re
from hashlib import sha256
from xml.etree.ElementTree import Element, fromstring

from ..maze import Maze
from .record import to_json

SVG, _OURS = "{http://www.w3.org/2000/svg}", "urn:mazesolver:maze"

_UNSEEN = {f"{SVG}{name}" for name in ("title", "desc", "metadata")}
_SPACE_AT_A_COMMAND = re.compile(r" (?=[A-Za-z])|(?<=[A-Za-z]) ")


def visible_children(parent: Element) -> list[Element]:
    """The children that can change the picture: not notes, empty definitions or an editor's own elements."""
    return [
        child
        for child in parent
        if child.tag not in _UNSEEN
        and child.tag.startswith("{http://www.w3.org/")
        and (child.tag != f"{SVG}defs" or len(child))
    ]


def visible_attributes(element: Element) -> dict[str, str]:
    """The attributes that can change the picture."""
    is_scalable = element.tag == f"{SVG}svg" and "viewBox" in element.attrib
    unseen = ("id", "role", "version", "width", "height") if is_scalable else ("id",)
    return {name: value for name, value in element.items() if name not in unseen and "{" not in name}


def sealed(svg: str, maze: Maze) -> str:
    record = to_json(maze)
    digest = _digest(fromstring(svg), record)
    metadata = f'<metadata><maze xmlns="{_OURS}" sha256="{digest}">\n{record}</maze></metadata>\n'
    return svg.removesuffix("</svg>\n") + metadata + "</svg>\n"


def find(root: Element) -> Element | None:
    return root.find(f"{SVG}metadata/{{{_OURS}}}maze")


def unsealed(root: Element, seal: Element) -> str | None:
    """The JSON in the seal, unless the drawing has been changed by more than its spacing."""
    for element in root.iter():
        for name, value in visible_attributes(element).items():
            tidy = " ".join(value.replace(",", " ").split())
            element.set(name, _SPACE_AT_A_COMMAND.sub("", tidy) if name == "d" else tidy)
    record = seal.text or ""
    return record if seal.get("sha256") == _digest(root, record) else None


def _digest(root: Element, record: str) -> str:
    digest, waiting = sha256("".join(record.split()).encode()), [root]
    while waiting:
        element = waiting.pop()
        children = visible_children(element)
        words = [element.tag, str(len(children)), (element.text or "").strip()]
        words += [f"{name}={value}" for name, value in sorted(visible_attributes(element).items())]
        digest.update("\0".join(words).encode() + b"\1")
        waiting += children
    return digest.hexdigest()
