"""Serve the page, or build it for a static host."""

import argparse
from pathlib import Path

from ...site import build, files, runtime, server


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="default: the first free one from 8000")
    parser.add_argument("--no-open", action="store_true", help="do not open the browser")
    parser.add_argument("--build", type=Path, metavar="DIR", help="write a static site there, and stop")


def run(args: argparse.Namespace) -> int:
    files.refresh_module_list()
    runtime.prepare()
    if args.build:
        build.build(args.build)
        print(f"The site is in {args.build}. Copy that folder to any static host.")
    else:
        server.serve(args.port, open_browser=not args.no_open)
    return 0
