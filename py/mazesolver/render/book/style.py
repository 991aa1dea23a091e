"""The style sheet of a book."""

import re

from ..palette import INK, PAPER
from .design import Design
from .figures import ems
from .paper import CAPTION, GAP, GRIDS, SIDE_MARGINS, gutter, size_of

TEXT_TYPE, TEXT_LINE = 3.4, 4.6

# A presentation attribute gives way to any rule, so these blacken the drawings.
_BLACK = """\
.book { color: #000; --quiet: #000 }
.book svg [stroke] { stroke: #000 }
.book svg [fill^="#"] { fill: #000 }
"""


def style_sheet(paper: str, design: Design, pages: int) -> str:
    """The margin of the sheet itself is 0, since a browser prints its address and the date in any other."""
    width, height = size_of(paper)
    inner, outer = gutter(pages), SIDE_MARGINS - gutter(pages)
    line = width - SIDE_MARGINS
    # A long title is set smaller, so that it leaves the mazes their room.
    head_type = max(2.5, min(line / 30, 6, line / ems(f"{design.title} · {design.say('answers')}")))
    title_type = min(
        line / 8, 3 * line / ems(f"{design.title}."), line / max(map(ems, f"{design.title}.".split())) / 1.15
    )
    grids = "".join(
        f".book .of-{count} {{ grid-template: repeat({rows}, minmax(0, 1fr)) / "
        f"repeat({cols}, minmax(0, 1fr)) }}\n"
        for count, (cols, rows) in GRIDS.items()
    )
    rules = f"""\
.book {{ --quiet: #555; color: {INK}; font-family: "Trebuchet MS", Arial, sans-serif; line-height: 1.25 }}
.book .page {{
  box-sizing: border-box; width: {width}mm; height: {height - 1:g}mm; padding: 12mm {outer:g}mm 9mm {inner}mm;
  display: flex; flex-direction: column; gap: 3mm; background: {PAPER}; break-inside: avoid;
  font-size: 3.6mm; text-align: center; overflow-wrap: anywhere; position: relative;
}}
.book .page:nth-child(even) {{ padding-left: {outer:g}mm; padding-right: {inner}mm }}
.book .page + .page {{ break-before: page }}
.book h1 {{ margin: 0; font-size: {head_type:.1f}mm }}
.book header {{ display: flex; gap: 6mm; text-align: start }}
/* The page's number moves up beside the title, so that a line for a name takes no room from the mazes. */
.book h1 + header ~ footer {{ position: absolute; top: 12mm; right: {inner}mm }}
.book header span {{ flex: 1; border-bottom: 0.3mm solid }}
.book header span:first-child {{ flex: 2 }}
.book .page > div {{ flex: 1; min-height: 0; display: grid; gap: {GAP}mm }}
{grids}\
.book figure {{ margin: 0; display: grid; grid-template: {CAPTION - 2}mm minmax(0, 1fr) / minmax(0, 1fr) }}
.book figcaption {{ font-size: 3.2mm; line-height: 1 }}
.book .of-1 figure {{ grid-template-rows: {CAPTION}mm minmax(0, 1fr) }}
.book .of-1 figcaption {{ font-size: 4.6mm }}
.book figcaption span {{ margin-inline-start: 0.5em; color: var(--quiet) }}
.book svg {{ width: 100%; height: 100%; direction: ltr }}
.book svg g {{ shape-rendering: geometricPrecision }}
.book .icons {{ position: absolute; top: 0; width: 0; height: 0 }}
.book footer, .book small {{ color: var(--quiet) }}
.book small {{ font-size: 2.6mm }}
.book small span {{ display: inline-block }}
.book .page > .front {{ display: flex; flex-direction: column; padding: {height / 12:.0f}mm 0 4mm; gap: 6mm }}
.book .front > * {{ text-wrap: balance }}
.book .front h1 {{ font-size: {title_type:.1f}mm; line-height: 1.1 }}
.book .front h2 {{ margin: 0; font-size: {line / 22:.1f}mm; font-weight: normal }}
.book .front svg {{ flex: 1; min-height: 0; width: 60%; margin: 0 auto }}
.book .front p {{ margin: 0; font-size: {TEXT_TYPE}mm; line-height: {TEXT_LINE}mm; white-space: pre-line }}
"""
    # Each length becomes a multiple of --mm, which shrinks to fit a narrow screen.
    rules = re.sub(r"([\d.]+)mm", r"calc(\1 * var(--mm))", rules)
    return f"""\
@page {{ size: {width}mm {height}mm; margin: 0 }}
.book {{ --mm: 1mm }}
{rules}{_BLACK if design.black else ""}\
@media screen {{
  .book {{ --mm: min(1mm, (100cqw - 24px) / {width}, max(100cqh - 24px, 400px) / {height}) }}
  .book .page {{ margin: 12px auto; box-shadow: 0 1px 4px #0006; content-visibility: auto }}
}}
"""
