"""Runs the parts of the benchmark that are named, or all of them."""

import argparse
import random
import subprocess
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

import chromium
from environment import npm_tool
from mazesolver.site.server import Server
from pagekit import App

HERE = Path(__file__).parent
PARTS = [
    "race",
    "extremes",
    "scenarios",
    "shapes",
    "libraries",
    "visits",
    "page",
    "camera",
    "features",
    "generating",
    "grading",
]


class Bench:
    def __init__(self, browser, site, seed, scratch):
        self.browser, self.site, self.seed, self.scratch = browser, site, seed, scratch

    def new_app(self):
        """In a context of its own, so with an empty cache."""
        context = self.browser.new_context(viewport={"width": 1440, "height": 900})
        context.set_default_timeout(180_000)
        return App(context.new_page(), self.site)

    def blank_page(self):
        page = self.new_app().page
        page.goto(f"{self.site}mazes/maze1.txt")
        return page


def main():
    parser = argparse.ArgumentParser("python tests/bench")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}")
    parser.add_argument(
        "--seed", type=int, default=random.randrange(1000, 10**6), help="default: a fresh one"
    )
    args = parser.parse_args()
    expect.set_options(timeout=180_000)
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        scratch, server = Path(folder), Server(0)
        bundler = npm_tool("esbuild")
        subprocess.run(
            [bundler, HERE / "peers.js", "--bundle", f"--outdir={scratch}", "--log-level=error"], check=True
        )
        server.files |= {f"bench/{path.name}": path for path in [*HERE.glob("ours.*"), scratch / "peers.js"]}
        browser = chromium.launch(playwright)
        print(f"Chromium {browser.version}")
        with chromium.running(server) as site:
            for part in args.parts or PARTS:
                import_module(f"bench.{part}").run(Bench(browser, site, args.seed, scratch))
                for context in browser.contexts:
                    context.close()


if __name__ == "__main__":
    main()
