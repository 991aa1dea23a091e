"""How Canvas, Blackboard and Moodle name the files in the download of a class."""

import re
from pathlib import Path
from typing import NamedTuple

# As in Canvas's lib/content_zipper.rb. A file's id is never small, which tells it from maze_10_10_a.txt.
_CANVAS = re.compile(
    r"(?:(?P<name>[^\s.]*?)_)??(?P<late>LATE_)?(?P<id>\d+|anon_[A-Za-z0-9]{5})"
    r"_(?:\d{4,}_(?P<file>.+)|(?P<page>text|link)\.html)"
)
_BLACKBOARD = re.compile(r"(?P<who>.+?_.+?)_attempt_(?P<date>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))")
# As in Moodle's mod/assign/classes/downloader.php. It is a folder, or the front of each file's name.
_MOODLE = re.compile(r"(?P<name>[^_]+)(?:_(?P<id>\d+))?_assignsubmission_[a-z0-9]+(?:_(?P<file>.*))?")

_RENUMBERED = re.compile(
    r"(?P<stem>.+)-(?:\d{1,3}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"
    r"(?P<ending>\.(?:java|py|c|h|cc|cpp|hpp|cs|js|ts|go|rs|kt|rb|hs|ml|sh)|(?<=[Mm]akefile-\d))"
)
"""Canvas numbers a name that the student has used before. Data is left alone: maze-1.txt means that."""
_RECEIPT_NAME = re.compile(r"\A[^:\n]+: (?P<name>.+) \((?P<id>[^()\n]+)\)$", re.MULTILINE)
_RECEIPT_FILE = re.compile(r"Original filename: (?P<original>.+)\n\s*Filename: (?P<stored>.+)")


class Upload(NamedTuple):
    """One file or folder of a download."""

    path: Path
    student: str
    """The same for all of one student's entries."""
    name: str
    id: str
    file: str | None
    """The name that the student gave it: "" for a folder of their files, and None for a receipt."""
    is_late: bool = False
    attempt: str = ""
    may_be_renumbered: bool = False


def entry_of(path: Path) -> Upload | None:
    if match := _MOODLE.fullmatch(path.name):
        number = match["id"] or ""
        file = "" if path.is_dir() else match["file"] or path.name
        return Upload(path, f"Moodle {match['name']} {number}", match["name"], number, file)
    if path.is_dir():
        return None
    if match := _BLACKBOARD.fullmatch(path.name):
        return _of_blackboard(path, match)
    if match := _CANVAS.fullmatch(path.name):
        number, file = match["id"], match["file"] or f"{match['page']}.html"
        name, is_late = match["name"] or number, bool(match["late"])
        if match["name"] or not number.isdigit():  # Only an anonymous one has no name.
            return Upload(path, f"Canvas {number}", name, number, file, is_late, may_be_renumbered=True)
    return None


def _of_blackboard(path: Path, match: re.Match[str]) -> Upload:
    """A title and a user name may both have underscores, so the receipt is asked first."""
    who, file = match["who"], match["file"]
    receipt = path.with_name(f"{who}_attempt_{match['date']}.txt")
    text = receipt.read_text("utf-8-sig", "replace") if receipt.is_file() else ""
    name = user = who.rpartition("_")[2]
    if (named := _RECEIPT_NAME.search(text)) and who.endswith(f"_{named['id']}"):
        name, user = named["name"], named["id"]
    for listed in _RECEIPT_FILE.finditer(text):
        if file and listed["stored"].strip() == path.name:
            file = re.split(r"[/\\]", listed["original"].strip())[-1] or file
    return Upload(path, f"Blackboard {who}", name, user, file, attempt=match["date"])


def without_number(file: str) -> str:
    """Solver.java, for Canvas's Solver-1.java."""
    match = _RENUMBERED.fullmatch(file)
    return match["stem"] + match["ending"] if match else file
