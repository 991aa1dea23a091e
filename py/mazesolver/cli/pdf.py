"""A PDF of an HTML file, made by an installed browser, which embeds the fonts of any script."""

import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from ..maze import MazeError

_BROWSERS = (
    "google-chrome",
    "chromium",
    "chromium-browser",
    "microsoft-edge",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%LocalAppData%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Microsoft\Edge\Application\msedge.exe",
)
_SECONDS = 300
_BY_HAND = "Or name the file .html, open it in any browser, and print it to PDF."


def find_browser(given: str | None) -> str:
    for name in [given] if given else _BROWSERS:
        if found := shutil.which(os.path.expandvars(name)):
            return found
    lack = f"There is no program {given}" if given else "A PDF needs Chrome, Edge or Chromium"
    raise MazeError(f"{lack}. Install one, or give its path with --browser. {_BY_HAND}")


def to_pdf(html: str, browser: str, folder: Path) -> bytes:
    """The work is done within `folder`, since a browser from Snap cannot see the system's temporary files."""
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="book-", dir=folder, ignore_cleanup_errors=True) as name:
        work = Path(name).resolve()
        (work / "book.html").write_text(html, "utf-8")
        command = [
            browser,
            "--headless",
            "--no-first-run",
            "--disable-background-networking",
            "--no-pdf-header-footer",
            f"--user-data-dir={work / 'profile'}",
            f"--print-to-pdf={work / 'book.pdf'}",
            (work / "book.html").as_uri(),
        ]
        if os.name == "posix" and os.geteuid() == 0:  # The browser refuses to start as root with its sandbox.
            command.insert(1, "--no-sandbox")
        try:
            run = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=_SECONDS)
        except subprocess.TimeoutExpired:
            raise MazeError(f"{browser} made no PDF in {_SECONDS} seconds. Try again. {_BY_HAND}") from None
        if not (work / "book.pdf").exists():
            last_words = run.stderr.strip().rpartition("\n")[2][:200] or f"exit status {run.returncode}"
            raise MazeError(f"{browser} made no PDF ({last_words}). Try another with --browser. {_BY_HAND}")
        return (work / "book.pdf").read_bytes()
