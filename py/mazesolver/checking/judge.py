"""One verdict from all that an output holds. The last answers of each kind must agree."""

import re
from collections.abc import Container, Iterable, Sequence
from dataclasses import replace

from ..maze import Maze
from ..solvers import solve
from .answers import find
from .answers.kinds import SHORTEST_LIST, WORKINGS, Hints, Listing, NoSolution, Printout
from .paths.drawn import judge_drawing
from .paths.finding import Finding
from .paths.listed import judge_list
from .paths.measures import judge_claim, measured
from .paths.styles import carried_back
from .paths.symbols import TRIED
from .text import excerpt
from .verdict import PRINT_THIS, Verdict, in_doubt, unreadable

_DECLARE = (
    "Other words for no solution can be declared: in the box on the page, with --no-solution TEXT on the "
    "command line, or with no_solution= in Python."
)
_TITLE = re.compile(r"\s*\d+(?: \d+)?\s*|.{1,60}:\s*")
_MAY_BE_WORKINGS = 'But that may be debugging output. Head the answer with the word "Path".'


def judge(maze: Maze, lines: Sequence[str], hints: Hints) -> Verdict:
    return _Judge(maze, lines, hints).verdict()


class _Judge:
    def __init__(self, maze: Maze, lines: Sequence[str], hints: Hints) -> None:
        self.maze, self.lines, self.hints = maze, lines, hints
        answers = find(lines, maze, hints)
        self.drawings, self.unread = answers.drawings, answers.unread
        self.claim, self.crash = answers.claim, answers.crash
        self.bare_maze: Finding | None = None
        self.findings = [*self._drawn(), *self._listed(answers.cells), *self._listed(answers.moves)]

    def _drawn(self) -> list[Finding]:
        """The drawings with marks, back to the last that is surely an answer. Earlier frames are none."""
        found: list[Finding] = []
        for drawing in self.drawings:
            finding = judge_drawing(drawing, self.hints)
            if finding is None:
                continue
            verdict = replace(finding.verdict, answer="drawing")
            if finding.is_right:
                verdict = measured(drawing.maze, verdict)
            if drawing.maze is not self.maze:
                verdict = carried_back(verdict, drawing.maze, self.maze)
            if verdict.status == "wrong" and self._is_called_workings(drawing):
                verdict, finding.is_meant = in_doubt(verdict, _MAY_BE_WORKINGS), False
            finding.verdict = verdict
            if verdict.fault == "no-path":
                self.bare_maze = self.bare_maze or finding
            elif finding.is_right:
                found.append(finding)
                if not finding.is_implied:
                    break
            elif verdict.status == "unreadable" and finding.is_meant:
                found.append(finding)
                break
            elif not any(each.is_meant for each in found):
                found.append(finding)
                if finding.is_meant and not finding.stops_short and not finding.maybe_tried:
                    break
        return found

    def _is_called_workings(self, drawing: Printout) -> bool:
        heading = "".join(self.lines[max(0, drawing.lines.start - 1) : drawing.lines.start]).strip().lower()
        is_a_count = any(map(str.isdigit, heading))
        return not is_a_count and not WORKINGS.isdisjoint(re.findall(r"\w+", heading))

    def _listed(self, listings: Iterable[Listing]) -> list[Finding]:
        """The likeliest list. Unless it is meant as the answer, a legal path in another takes its place."""
        found = None
        drawn = {at for each in self.drawings if len(each.lines) > 1 for at in each.lines}
        for listing in listings:
            is_drawn = listing.line in drawn  # A row of digits or arrows reads as a list too.
            is_slight = listing.kind == "moves" and len(listing.items) < SHORTEST_LIST
            if (is_drawn and is_slight) or (listing.is_loose and (is_drawn or found)):
                continue
            finding = judge_list(self.maze, listing)
            if not finding or (not finding.is_right and (found or is_drawn)):
                continue
            # Debugging output is never judged in place of a drawing that could not be read.
            # But one that comes before a legal path is likely the maze, as it was read in.
            is_last = finding.is_right and self.unread and self.unread.stop <= finding.line
            if not self.unread or finding.is_meant or is_last:
                found = finding
                if finding.is_whole or (finding.is_meant and not finding.stops_short):
                    break
        if not found:
            return []
        verdict = replace(found.verdict, quote=excerpt(self.lines[found.line]))
        place = f'The list was read from line {found.line + 1} on: "{verdict.quote}"'
        if found.is_right:
            return [replace(found, verdict=measured(self.maze, verdict))]
        return [replace(found, verdict=replace(verdict, notes=(place, *verdict.notes)))]

    def verdict(self) -> Verdict:
        paths = [each for each in self.findings if each.is_right and not each.is_implied]
        faults = [each for each in self.findings if each.verdict.status == "wrong"]
        faults.sort(key=lambda each: (not each.is_meant, not each.is_whole))
        if paths:
            return self._weigh(paths, faults)
        if self.crash is not None:
            report = unreadable("crash-report", "The output is a crash report, not an answer.")
            return self._quoting(report, self.crash)
        if self.claim and not any(each.is_whole for each in faults):
            return self._judge_claim(self.claim, faults)
        implied = [each for each in self.findings if each.is_right]
        if implied and not any(each.contradicts(implied[0]) or each.is_whole for each in faults):
            return max(implied, key=lambda each: each.is_meant).verdict
        if faults and (faults[0].is_meant or self._is_only_answer(faults[0])):
            verdict = faults[0].verdict
            if faults[0].is_whole or verdict.fault == "through-wall" or solve(self.maze).solved:
                return verdict
            return in_doubt(verdict, f"But there is no path, so that may be what a search left. {_DECLARE}")
        unsure = [each for each in self.findings if not each.is_right]
        if not unsure:
            return self._nothing()
        verdict = max(unsure, key=lambda each: each.is_meant).verdict
        return in_doubt(verdict, _MAY_BE_WORKINGS) if verdict.status == "wrong" else verdict

    def _is_only_answer(self, fault: Finding) -> bool:
        """Whether a list with no heading sets out from the start, with no other answer beside it."""
        has_drawing = any(not each.is_certain and len(each.lines) > 1 for each in self.drawings)
        return len(self.findings) == 1 and bool(fault.verdict.path) and not has_drawing

    def _says_more(self, than: Container[int]) -> bool:
        """Whether there is any text besides these lines, the maze and the numbers of its file."""
        drawn = {at for each in self.drawings if each.is_certain for at in each.lines}
        first = min(drawn, default=0)
        others = ((at, line) for at, line in enumerate(self.lines) if at not in drawn and at not in than)
        return any(line.strip() and not (at < first and _TITLE.fullmatch(line)) for at, line in others)

    def _weigh(self, paths: list[Finding], faults: list[Finding]) -> Verdict:
        """A legal path is right, unless the output also denies it or gives an impossible one."""
        path = paths[0]
        if self.claim and self.claim.is_plain and self.claim.line > max(each.line for each in paths):
            return self._against(Finding(judge_claim(self.maze), self.claim.line), path)
        for fault in faults:
            if fault.contradicts(path):
                return self._against(fault, path)
            # The same mark may show the cells that were tried, or be the last frame of an animation.
            if fault.is_meant and fault.line > path.line and fault.verdict.mark == path.verdict.mark != "":
                return in_doubt(self._against(fault, path), "Either may be the answer.")
        if self.crash is not None:
            note = f'The output also reports an error: "{excerpt(self.lines[self.crash])}"'
            return replace(path.verdict, notes=(*path.verdict.notes, note))
        return path.verdict

    def _judge_claim(self, claim: NoSolution, faults: list[Finding]) -> Verdict:
        if not claim.is_plain and faults and faults[0].is_meant and solve(self.maze).solved:
            return faults[0].verdict
        if claim.text.endswith("[]") and self.maze.start in self.maze.goals:
            message = "An empty list may be a path of no moves, or no solution. Print the path's one cell."
            return self._quoting(unreadable("nothing-found", message), claim.line)
        drawings = (each for each in self.drawings if each.is_certain and each.maze is self.maze)
        tried = next((each.symbols[TRIED] for each in drawings if TRIED in each.symbols), set())
        verdict = self._quoting(judge_claim(self.maze, tried), claim.line)
        if verdict.status == "right":
            return verdict
        if not claim.is_plain and (self.findings or self._says_more({claim.line})):
            return in_doubt(verdict, "But that may be a stray value, after an answer in another form.")
        unsure = (each for each in self.findings if each.verdict.status == "unreadable")
        if any(each.is_meant and each.line > claim.line for each in unsure):
            return in_doubt(verdict, "But what may be a path comes after that.")
        return verdict

    def _nothing(self) -> Verdict:
        if self.unread:
            first, last = self.unread.start + 1, self.unread.stop
            message = (
                f"Lines {first} to {last} look like a drawing, but do not fit this maze of "
                f"{self.maze.dimensions}. {PRINT_THIS} {_DECLARE}"
            )
            return replace(
                unreadable("unread-drawing", message), line=first, quote=excerpt(self.lines[first - 1])
            )
        if self.bare_maze:
            verdict = self.bare_maze.verdict
            # The other text may be the answer in a form of its own, such as other words for no solution.
            if self._says_more(()) or not solve(self.maze).solved:
                return in_doubt(verdict, _DECLARE)
            return verdict
        advice = PRINT_THIS if self.maze.shape == "square" else PRINT_THIS.replace("the solved maze, ", "")
        return unreadable("nothing-found", f"No answer was found in this output. {advice} {_DECLARE}")

    def _quoting(self, verdict: Verdict, line: int) -> Verdict:
        quote = excerpt(self.lines[line])
        return replace(
            verdict, message=f'{verdict.message} Line {line + 1} says: "{quote}"', line=line + 1, quote=quote
        )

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
