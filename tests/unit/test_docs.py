"""The manual's examples give what they show, and its links lead somewhere.

A `console` block is run: each `$ mazesolver ...` must print what follows it, where `...` stands for any text,
and `$ cat FILE` makes that file. A `pycon` block is a doctest. A page's blocks share one scratch folder.
"""

import doctest
import io
import re
import shlex
import shutil
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pytest

from mazekit import ROOT
from mazesolver.cli import main

PAGES = sorted(ROOT.glob("docs/*.md"))
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND_AND_OUTPUT = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)

# These pages have no command to show, or begin with one that needs npm, a compiler or minutes.
NOT_RUN = {"architecture", "changelog", "hosting", "page", "performance", "saving"}


def run_session(session):
    steps = COMMAND_AND_OUTPUT.findall(session)
    assert steps
    for command, shown in steps:
        program, *arguments = shlex.split(command)
        if program == "cat":
            Path(*arguments).write_text(shown, encoding="utf-8")
            continue
        assert program == "mazesolver"
        terminal = io.TextIOWrapper(io.BytesIO(), "utf-8", newline="\n", write_through=True)
        with redirect_stdout(terminal), redirect_stderr(terminal):
            main(arguments)
        printed = terminal.buffer.getvalue().decode()
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), f"{command}\n{printed}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_the_examples_give_what_they_show(page, tmp_path, monkeypatch):
    blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
    if page.stem not in NOT_RUN:
        assert blocks[0][0] in ("console", "pycon"), "A page begins with an example that is run."
    shutil.copytree(ROOT / "mazes", tmp_path / "mazes")
    monkeypatch.chdir(tmp_path)
    for language, text in blocks:
        if language == "console":
            run_session(text)
    python = "\n".join(text for language, text in blocks if language == "pycon")
    examples = doctest.DocTestParser().get_doctest(python, {}, page.name, None, 0)
    assert doctest.DocTestRunner(verbose=False).run(examples).failed == 0


def prose_of(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def leads_somewhere(folder, link):
    name, _, anchor = link.partition("#")
    target = folder / name
    if not anchor or not target.exists():
        return target.exists()
    headings = re.findall(r"^#+ (.*)", prose_of(target), re.MULTILINE)
    # GitHub makes an anchor of a heading by dropping its punctuation.
    return anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_every_link_between_the_pages_leads_somewhere():
    links = [
        (page, page.name + link if link.startswith("#") else link)
        for page in [ROOT / "README.md", *PAGES]
        for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose_of(page))
    ]
    assert links
    assert [(page.name, link) for page, link in links if not leads_somewhere(page.parent, link)] == []


def test_every_page_that_the_source_names_exists():
    patterns = "py/**/*.py", "static/js/**/*.[jt]s", "static/**/markup.html", "static/app/*.js", "index.html"
    links = [
        (source.name, link)
        for pattern in patterns
        for source in ROOT.glob(pattern)
        for link in re.findall(r"docs/[\w-]+\.md(?:#[\w-]+)?", source.read_text(encoding="utf-8"))
    ]
    assert links
    assert [(name, link) for name, link in links if not leads_somewhere(ROOT, link)] == []
