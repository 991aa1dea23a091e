"""A page for one student: a single file with no script, and each fault drawn on its maze."""

from html import escape

from ..checking.text import printable
from ..render.svg import fault_svg
from .reports import summary
from .results import Attempt, Grade, abridged

_LARGEST_DRAWN = 40_000
_PIXELS_A_CELL, _TALLEST = 56, 440

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_STYLE = """
:root { color-scheme: light dark; --right: #15803d; --fault: #b91c1c; --line: #8884; }
@media (prefers-color-scheme: dark) { :root { --right: #4ade80; --fault: #f87171; } }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 56rem; margin: 2rem auto; padding: 0 1rem; }
h1, h2, p, td { overflow-wrap: anywhere; }
h1 { margin-bottom: 0; }
h2 { font-size: 1.2rem; margin: 0; }
section { border-top: 1px solid var(--line); margin-top: 1.5rem; padding-top: 1rem; }
table { border-collapse: collapse; }
td { padding: 0.1rem 1.5rem 0.1rem 0; }
.right { color: var(--right); }
.fault { color: var(--fault); font-weight: 600; }
figure { margin: 0 0 0.75rem; }
figcaption { font-size: 0.875rem; opacity: 0.8; }
svg { display: block; width: 100%; height: auto; }
summary { cursor: pointer; padding: 0.25rem 0; }
pre { background: #8882; margin: 0 0 0.5rem; padding: 0.75rem; line-height: 1.2; }
pre { max-height: 28rem; overflow: auto; }
"""


def page(whole: Grade) -> bytes:
    grade = whole.for_the_student()
    name = _text(grade.submission)
    parts = [f"<h1>{name}</h1>", f"<p>{_text(summary(whole))}</p>"]
    if grade.build_error:
        parts += [
            '<p class="fault">The program could not be built.</p>',
            f"<pre>{_text(grade.build_error)}</pre>",
        ]
    else:
        if grade.smallest:
            title = (
                f"Start here: the smallest maze found that goes wrong ({grade.smallest.test.maze.dimensions})"
            )
            parts.append(_section(grade.smallest, title, "smallest", unfolded=True))
        rows = "".join(_row(each, f"maze-{at}") for at, each in enumerate(grade.results))
        parts.append(f"<section><h2>All mazes</h2><table>{rows}</table></section>")
        parts += [
            _section(each, each.test.name, f"maze-{at}")
            for at, each in enumerate(grade.results)
            if each.outcome != "right"
        ]
    head = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f"<title>Feedback for {name}</title><style>{_STYLE}</style>",
    ]
    return "\n".join([*head, "<main>", *parts, "</main></html>\n"]).encode()


def _text(text: str) -> str:
    return escape(printable(text))


def _row(result: Attempt, anchor: str) -> str:
    name = _text(result.test.name)
    if result.outcome == "right":
        return f'<tr><td>{name}</td><td class="right">right</td></tr>'
    link = f'<a href="#{anchor}">{name}</a>'
    if result.outcome == "unreadable":
        return f"<tr><td>{link}</td><td>unreadable: needs a look</td></tr>"
    return f'<tr><td>{link}</td><td class="fault">{result.outcome}</td></tr>'


def _section(result: Attempt, title: str, anchor: str, unfolded: bool = False) -> str:
    texts = {"The maze file": abridged(result.test.data), "What your program printed": result.output}
    folds = [
        f"<details{' open' * unfolded}><summary>{label}</summary><pre>\n{_text(text)}</pre></details>"
        for label, text in texts.items()
        if text
    ]
    reason = f'<p><span class="fault">{result.outcome.capitalize()}.</span> {_text(result.reason)}</p>'
    return (
        f'<section id="{anchor}"><h2>{_text(title)}</h2>{reason}{_figure(result)}{"".join(folds)}</section>'
    )


def _figure(result: Attempt) -> str:
    maze, verdict = result.test.maze, result.verdict
    if maze.size > _LARGEST_DRAWN:
        return ""
    path, marks, fault = (verdict.path, verdict.marks, verdict.fault) if verdict else ((), (), None)
    caption = "The line is your path, as far as it could be followed." if len(path) > 1 else ""
    if fault == "false-no-solution":
        path, marks, caption = marks, (), "The line is a solution."
    elif verdict and verdict.corrected:
        path, caption = verdict.corrected, "The line is what your path would be with that put right."
    if marks:
        caption += " The fault is in purple."
    picture = fault_svg(maze, path, marks, is_crossing=fault == "through-wall")
    width = (maze.cols + 2) * max(8, min(_PIXELS_A_CELL, _TALLEST // (maze.rows + 2)))
    return (
        f'<figure><div style="max-width: {width}px">{picture}</div><figcaption>'
        f"The start is green and the finish is red. {caption} Positions count from 0.</figcaption></figure>"
    )
