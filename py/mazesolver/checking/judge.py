"""One verdict from all that an output holds. The last answers of each kind must agree."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ..maze import Maze, counted
from ..solvers import solve
from .answers.claims import find_claim
from .answers.crashes import find_crash
from .answers.drawings import LAST_FRAMES, find_drawings, find_unread, has_a_row_too_many
from .answers.kinds import TRIED, Drawing, Hints, Listing, NoSolution, Standing
from .answers.lists import WORKINGS, find_cells, find_moves, find_workings, words_of
from .answers.rows import has_word
from .paths.drawn import TURNED, is_the_courses, judge_drawing
from .paths.finding import Finding
from .paths.listed import judge_list
from .paths.measures import judge_claim, measured
from .paths.orders import has_orders
from .paths.views import carried_back, in_other_style, rooms_of, turned_over, with_border
from .text import excerpt
from .verdict import PRINT_THIS, Verdict, in_doubt, unreadable, wrong

_DECLARE = (
    "Other words for no solution can be declared: in the box on the page, with --no-solution TEXT on the "
    "command line, or with no_solution= in Python."
)
_MAY_BE_WORKINGS = 'But that may be debugging output. Head the answer with the word "Path".'
_TITLE = re.compile(r"\s*\d+(?: \d+)?\s*|.{1,60}:\s*")
_NO_INPUT = re.compile("EOFError|NoSuchElementException")
_FEWEST_FRAMES, _FEWEST_LATER_FRAMES, _MOST_WORDS_OF_DENIAL = 5, 3, 5
_READ = "_"
"""It stands for a line that has been read, so that it is no list as well, and no heading reaches past it."""


def judge(maze: Maze, lines: Sequence[str], hints: Hints) -> Verdict:
    return _Judge(maze, lines, hints).verdict()


def _last_answers(findings: Iterable[Finding]) -> list[Finding]:
    """Of the findings of one kind, with the likeliest first: the first fault, and the first legal path."""
    kept: list[Finding] = []
    for finding in findings:
        if finding.is_right:
            kept.append(finding)
            if not finding.is_implied:
                break
        elif all(each.is_right or each.standing < finding.standing for each in kept):
            kept.append(finding)
    return kept


class _Judge:
    def __init__(self, maze: Maze, lines: Sequence[str], hints: Hints) -> None:
        self.maze, self.lines, self.hints = maze, lines, hints
        self.rest = list(lines)
        """What has not been read yet."""
        self.drawings: list[Drawing] = []
        self.unread: range | None = None
        drawn = sorted(self._drawn(), key=lambda each: -each.line)
        self.bare_maze = next((each.verdict for each in drawn if each.verdict.fault == "no-path"), None)
        self.claim = find_claim(self.rest, maze, hints.no_solution)
        self.crash = find_crash(self.rest, hints.no_solution)
        if self.claim:
            self.rest[self.claim.line] = _READ
        self.findings = [
            *_last_answers(each for each in drawn if each.verdict.fault != "no-path"),
            *_last_answers(self._listed(find_cells(self.rest))),
            # With diagonals, NE would be one move or two.
            *_last_answers(self._listed(find_moves(self.rest) if has_orders(maze) else ())),
        ]

    def _drawn(self) -> Iterator[Finding]:
        """Other views of the maze are tried only while something that looks like a drawing is left."""
        maze = self.maze
        # Blocks with a border also pass for thin walls, which would lose the marks in the doorways.
        views = (lambda same: same, with_border, in_other_style, turned_over)
        for make_view in views if maze.grid.is_square else ():
            view = make_view(maze)
            drawings = find_drawings(self.rest, view, self.hints) if view else []
            for drawing in drawings:
                finding = None
                if make_view is not turned_over:
                    finding = self._judge_drawing(drawing) if drawing.is_placed or view is maze else None
                elif is_the_courses(drawing):  # Other programs may mean to print it so.
                    finding = Finding(TURNED, drawing.lines.start, Standing.NAMED, is_whole=True)
                if finding:
                    self._take(drawing)
                    yield finding
            if len(drawings) == LAST_FRAMES and drawings[-1].is_placed:  # The rest is more of the same.
                self.rest[: drawings[-1].lines.start] = [_READ] * drawings[-1].lines.start
            self.unread = find_unread(self.rest, maze)
            if not self.unread:
                return

    def _take(self, drawing: Drawing) -> None:
        self.drawings.append(drawing)
        for at in drawing.lines if drawing.is_placed or len(drawing.lines) > 1 else ():
            if not has_word(self.rest[at]):  # A prompt or a claim may share a line.
                self.rest[at] = _READ

    def _judge_drawing(self, drawing: Drawing) -> Finding | None:
        finding = judge_drawing(drawing, self.hints)
        has_border = drawing.maze.style == self.maze.style and drawing.maze is not self.maze
        if finding and not finding.is_right and not has_border and (rooms := rooms_of(drawing)):
            again = judge_drawing(rooms, self.hints)
            if again and (again.is_right or again.verdict.mark == finding.verdict.mark != ""):
                drawing, finding = rooms, again
        if not finding:
            return None
        if has_border and finding.verdict.status == "wrong":  # Two ruled lines pass for a border.
            finding = replace(finding, verdict=in_doubt(finding.verdict, "But that may be no drawing."))
        if finding.is_right and has_a_row_too_many(drawing, finding.verdict.mark, self.lines, self.hints):
            why = "The drawing's marks go on in the line beside it, so it may have more rows than the maze."
            finding = Finding(unreadable("unread-drawing", why), finding.line, Standing.NAMED)
        if finding.verdict.mark and not finding.is_right and self._is_headed_as_workings(finding.line):
            verdict = in_doubt(finding.verdict, _MAY_BE_WORKINGS)
            finding = replace(finding, verdict=verdict, standing=Standing.ASIDE)
        verdict = replace(finding.verdict, answer="drawing")
        return self._in_own_cells(replace(finding, verdict=verdict), drawing.maze)

    def _is_headed_as_workings(self, line: int) -> bool:
        """A line such as "Explored: 14" is a count, and no heading."""
        heading = self.lines[line - 1].lower() if line else ""
        return bool(words_of(heading) & WORKINGS) and not any(map(str.isdigit, heading))

    def _in_own_cells(self, finding: Finding, view: Maze) -> Finding:
        verdict = measured(view, finding.verdict) if finding.is_right else finding.verdict
        if view == self.maze:
            return replace(finding, verdict=verdict)
        return replace(finding, verdict=carried_back(verdict, view, self.maze), cells=frozenset())

    def _listed(self, listings: Iterable[Listing]) -> Iterator[Finding]:
        for listing in listings:
            view, finding = self.maze, judge_list(self.maze, listing)
            is_right = finding and finding.is_right
            if not is_right and not listing.is_loose and (other := in_other_style(view)):
                again = judge_list(other, listing) if len(listing.items) > 4 else None
                if again and again.is_right:
                    view, finding = other, again
            if not finding or self._is_beside_unread(finding):
                continue
            verdict = replace(finding.verdict, quote=excerpt(self.lines[finding.line]))
            if not finding.is_right:
                place = f'The list was read from line {finding.line + 1} on: "{verdict.quote}"'
                verdict = replace(verdict, notes=(place, *verdict.notes))
            yield self._in_own_cells(replace(finding, verdict=verdict), view)

    def _is_beside_unread(self, listed: Finding) -> bool:
        """Debugging output is never judged in place of a drawing that could not be read."""
        if not self.unread or listed.standing == Standing.NAMED:
            return False
        # A drawing that comes before a legal path is likely the maze, as it was read in.
        return not listed.is_right or (listed.standing == Standing.ASIDE and listed.line < self.unread.stop)

    def verdict(self) -> Verdict:
        paths = sorted((each for each in self.findings if each.is_right), key=lambda each: each.is_implied)
        faults = [each for each in self.findings if not each.is_right]
        faults.sort(key=lambda each: (-each.standing, not each.is_whole))
        is_whole = any(each.is_whole and each.standing and each.verdict.status == "wrong" for each in faults)
        if paths and not paths[0].is_implied:
            return self._weigh(paths, faults)
        # A menu that asks again, after the answer, only runs out of input.
        if self.crash is not None and not (self.claim and _NO_INPUT.search(self.lines[self.crash])):
            is_answered = is_whole and faults[0].is_whole and faults[0].line < self.crash
            if is_answered and (verdict := self._judge_fault(faults[0])).status == "wrong":
                return self._with_the_crash(verdict)
            report = unreadable("crash-report", "The output is a crash report, not an answer.")
            return self._quoting(report, self.crash)
        if self.claim and not is_whole:
            return self._judge_claim(self.claim, faults)
        if paths and not is_whole:
            return self._weigh(paths[::-1], faults)
        return self._judge_fault(faults[0]) if faults else self._nothing()

    def _weigh(self, paths: list[Finding], faults: list[Finding]) -> Verdict:
        """A legal path is right, unless the output also denies it or gives an impossible one."""
        path = paths[0]
        if self.claim and self.claim.is_plain and self.claim.line > max(each.line for each in paths):
            verdict = self._against(Finding(judge_claim(self.maze), self.claim.line, Standing.NAMED), path)
            says_more = ":" in self.claim.text or len(self.claim.text.split()) > _MOST_WORDS_OF_DENIAL
            return in_doubt(verdict, "But that may be a legend, or another search.") if says_more else verdict
        if all(map(self._is_a_passing_frame, paths)):
            why = "One frame shows a legal path, but the search goes on after it, and ends without one."
            return self._quoting(unreadable("unclear-mark", f"{why} Print the path last."), path.line)
        for fault in faults:
            if disagreement := self._disagreement(path, fault):
                return disagreement
        return self._with_the_crash(path.verdict)

    def _with_the_crash(self, verdict: Verdict) -> Verdict:
        if self.crash is None:
            return verdict
        note = f'The output also reports an error: "{excerpt(self.lines[self.crash])}"'
        return replace(verdict, notes=(*verdict.notes, note))

    def _is_a_passing_frame(self, path: Finding) -> bool:
        """A trail may touch the goal on its way elsewhere, and the program never notice."""
        marks = set(path.verdict.mark)
        later = [each for each in self.drawings if each.lines.start > path.line and marks & set(each.symbols)]
        return len(later) >= _FEWEST_LATER_FRAMES

    def _disagreement(self, path: Finding, fault: Finding) -> Verdict | None:
        """None if the broken answer is not meant as another path."""
        stops_short = fault.verdict.fault in ("wrong-start", "wrong-end") and not fault.is_whole
        if fault.verdict.status != "wrong" or fault.standing == Standing.ASIDE or stops_short:
            return None
        is_offered = fault.standing == Standing.NAMED or fault.verdict.mark == path.verdict.mark != ""
        inner, shown = set(path.verdict.path[1:-1]), fault.cells - {self.maze.start, *self.maze.goals}
        if fault.verdict.answer == "drawing":
            may_be_workings = bool(shown and inner) and (inner <= shown or inner.isdisjoint(shown))
        elif fault.standing < path.standing:
            return None
        else:  # It may list all the cells that were tried, or only the turns of a drawn path.
            may_be_workings = inner < shown or (shown < inner and path.verdict.answer == "drawing")
        is_other_kind = fault.verdict.answer != path.verdict.answer
        if not may_be_workings and (fault.standing > path.standing or (is_offered and is_other_kind)):
            return self._against(fault, path)
        if is_offered or not may_be_workings:
            return in_doubt(self._against(fault, path), "Either may be the answer.")
        return None

    def _judge_fault(self, fault: Finding) -> Verdict:
        verdict = fault.verdict
        if verdict.status != "wrong":
            return verdict
        if verdict.answer != "drawing" and fault.standing == Standing.BARE and len(self.findings) > 1:
            return in_doubt(verdict, _MAY_BE_WORKINGS)
        if fault.is_whole or verdict.fault == "through-wall":
            return verdict
        if fault.standing < Standing.NAMED:
            listed = (judge_list(self.maze, each) for each in find_workings(self.rest))
            if legal := next((each for each in listed if each and each.is_right), None):
                return in_doubt(verdict, f"But the list at line {legal.line + 1} is a legal path.")
        if not solve(self.maze).solved:
            return in_doubt(verdict, f"But there is no path, so that may be what a search left. {_DECLARE}")
        # The last frame of an animation is offered as the answer only if it is printed twice.
        frames = [each.symbols for each in self.drawings]
        if verdict.answer == "drawing" and len(frames) >= _FEWEST_FRAMES and frames[0] != frames[1]:
            return in_doubt(verdict, "But these frames may show a search as it goes, and no path.")
        return verdict

    def _judge_claim(self, claim: NoSolution, faults: list[Finding]) -> Verdict:
        if not claim.is_plain and faults and solve(self.maze).solved:
            return self._judge_fault(faults[0])
        if claim.text.endswith("[]") and self.maze.start in self.maze.goals:
            message = "An empty list may be a path of no moves, or no solution. Print the path's one cell."
            return self._quoting(unreadable("nothing-found", message), claim.line)
        drawings = (each for each in self.drawings if each.maze is self.maze)
        tried = next((each.symbols[TRIED] for each in drawings if TRIED in each.symbols), set())
        verdict = self._quoting(judge_claim(self.maze, tried), claim.line)
        if verdict.status == "right":
            return verdict
        if not claim.is_plain and (self.findings or self._says_more()):
            return in_doubt(verdict, "But that may be a stray line, beside an answer in another form.")
        unsure = [each.line for each in faults if each.standing and each.verdict.status == "unreadable"]
        if max([*unsure, *(self.unread or ())], default=0) > claim.line:
            return in_doubt(verdict, "But what may be a path comes after that.")
        return verdict

    def _says_more(self) -> bool:
        """Whether there is any text besides what was read, and the titles and numbers above it."""
        first = min((each.lines.start for each in self.drawings), default=0)
        others = [line for line in self.rest[:first] if not _TITLE.fullmatch(line)] + self.rest[first:]
        return any(line.strip() not in ("", _READ) for line in others)

    def _nothing(self) -> Verdict:
        if self.unread:
            first, last = self.unread.start + 1, self.unread.stop
            message = (
                f"Lines {first} to {last} look like a drawing, but do not fit this maze of "
                f"{self.maze.dimensions}. {PRINT_THIS} {_DECLARE}"
            )
            verdict = self._other_size(self.unread) or unreadable("unread-drawing", message)
            return replace(verdict, line=first, quote=excerpt(self.lines[first - 1]))
        if self.bare_maze:
            # The other text may be the answer in a form of its own, such as other words for no solution.
            is_unsure = self._says_more() or not solve(self.maze).solved
            return in_doubt(self.bare_maze, _DECLARE) if is_unsure else self.bare_maze
        advice = PRINT_THIS if self.maze.grid.is_square else PRINT_THIS.replace("the solved maze, ", "")
        return unreadable("nothing-found", f"No answer was found in this output. {advice} {_DECLARE}")

    def _other_size(self, span: range) -> Verdict | None:
        """The course's thin-wall printout shows its own size."""
        fences = [self.lines[at].strip() for at in span if self.lines[at].lstrip().startswith("+")]
        if self.maze.style != "walls" or len(fences) < 2 or not re.fullmatch(r"\+(-----\+)+", fences[0]):
            return None
        rows, cols = len(fences) - 1, fences[0].count("+") - 1
        if (rows, cols) in ((1, 1), (self.maze.rows, self.maze.cols)):
            return None
        message = (
            f"The drawing has {counted(rows, 'row')} and {counted(cols, 'column')}, but the maze is "
            f"{self.maze.dimensions}. Check that it is the output for this maze, and all of it."
        )
        return replace(wrong("wrong-size", message), answer="drawing")

    def _quoting(self, verdict: Verdict, line: int) -> Verdict:
        quote = excerpt(self.lines[line])
        message = f'{verdict.message} Line {line + 1} says: "{quote}"'
        return replace(verdict, message=message, line=line + 1, quote=quote)

    def _against(self, fault: Finding, path: Finding) -> Verdict:
        verdict, line = self._quoting(fault.verdict, self._telling_line(fault)), self._telling_line(path)
        quote = excerpt(self.lines[line])
        both = f'Yet the answer at line {line + 1}, "{quote}", is a legal path. Print only one answer.'
        message = f"{verdict.message}. {both}"
        return replace(verdict, message=message, other_line=line + 1, other_quote=quote, notes=())

    def _telling_line(self, finding: Finding) -> int:
        """An answer's first line or, for a drawing, its first with the mark."""
        marks = set(finding.verdict.mark)
        onward = range(finding.line, len(self.lines)) if marks else ()
        return next((at for at in onward if not marks.isdisjoint(self.lines[at])), finding.line)
