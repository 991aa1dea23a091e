"""The page uses nothing that the oldest browsers it claims to support lack."""

import json
import re
import shutil
import subprocess

from mazekit import ROOT


def scan(tsconfig, sheets):
    command = [shutil.which("node"), ROOT / "tests/compat.js", tsconfig, *sheets]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def test_the_page_suits_the_oldest_browsers():
    findings = scan(
        ROOT / "tests/tsconfig.json", [*ROOT.glob("static/css/*.css"), *ROOT.glob("static/js/**/*.css")]
    )
    assert findings == []


def test_the_docs_state_the_same_browsers():
    [stated] = re.findall(r'BROWSERS = "(.+)"', (ROOT / "static/js/preflight.js").read_text(encoding="utf-8"))
    assert stated in (ROOT / "docs/hosting.md").read_text(encoding="utf-8")


def test_the_scan_finds_what_is_too_new_and_nothing_else(tmp_path):
    config = {"extends": str(ROOT / "tests/tsconfig.json"), "include": ["a.js"]}
    (tmp_path / "tsconfig.json").write_text(json.dumps(config))
    (tmp_path / "a.js").write_text("""
        document.createElement("canvas").getContext("2d")?.reset();
        Promise.withResolvers(), AbortSignal.any([]), new Set().union(new Set()), [1].values().map(String);
        requestIdleCallback(() => {}), new Uint8Array().toBase64(), /[a--b]/v;
        document.createElement("form").reset(), [1].at(-1), ({ union() {} }).union(), URL.parse?.("");
        // compat: guarded elsewhere
        Object.groupBy([], String);
    """)
    (tmp_path / "a.css").write_text("""
        a:has(b) { color: light-dark(red, blue); field-sizing: content; b { top: 0 } }
        a { grid-template-rows: subgrid; inset: 0; color: color-mix(in srgb, red, blue); height: 1dvh }
        @supports (text-wrap: balance) { a { text-wrap: balance } }
    """)
    findings = scan(tmp_path / "tsconfig.json", [tmp_path / "a.css"])
    assert {found["feature"].partition(": ")[0] for found in findings} == {
        *("CanvasRenderingContext2D.reset", "Promise.withResolvers", "AbortSignal.any", "Set.union"),
        *("Iterator.map", "requestIdleCallback", "Uint8Array.toBase64", "syntax"),
        *(":has", "light-dark()", "field-sizing", "nesting", "grid-template-rows"),
    }
