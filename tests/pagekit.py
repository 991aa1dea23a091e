"""Drives the real page as a user would, and reads back what it shows."""

import base64
import re
from pathlib import Path

from playwright.sync_api import expect

from mazesolver import Maze, write

DROP = """([selector, files]) => {
  const dataTransfer = new DataTransfer();
  for (const [name, data] of files) {
    dataTransfer.items.add(new File([Uint8Array.fromBase64(data)], name));
  }
  const options = { dataTransfer, bubbles: true, cancelable: true };
  const send = (type) => document.querySelector(selector).dispatchEvent(new DragEvent(type, options));
  return [send("dragover"), send("drop")];
}"""
PASTE = """(target, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  target.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, composed: true }));
}"""
SETTLED = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


class App:
    def __init__(self, page, site):
        self.page, self.site = page, site
        self.status, self.alert = page.get_by_role("status"), page.locator("#alert")

    def visit(self, address=None):
        self.page.goto(address or self.site)
        self.says("Solved")
        self.until("core/engine.js", "m.python.ready && !!(await m.catalogue)")
        return self

    def says(self, text):
        expect(self.status).to_contain_text(text)

    def solved_in(self, moves):
        self.says("No solution" if moves is None else re.compile(f"Solved: {moves} move"))

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def tab(self, name):
        tab = self.page.get_by_role("tab", name=name)
        tab.click()
        expect(tab).to_have_attribute("aria-selected", "true")

    def tool(self, name):
        self.page.get_by_role("radio", name=name, exact=True).check()

    def pick(self, tiles, value):
        self.page.check(f"#{tiles} input[value='{value}']")

    def drop(self, files, on="canvas"):
        contents = [(name, data.encode() if isinstance(data, str) else data) for name, data in files.items()]
        handled = self.page.evaluate(
            DROP, [on, [(name, base64.b64encode(data).decode()) for name, data in contents]]
        )
        assert handled == [False, False], "the browser would have navigated to the file"

    def open(self, data, name="test.txt"):
        if isinstance(data, Maze):
            data = write(data, "wall-codes" if data.style == "walls" else "blocks")
        before = self.module("core/document.js", "m.revision")
        self.drop({name: data})
        self.until("core/document.js", f"m.revision > {before}")

    def new(self, rows, cols, style="walls", full=False, shape="square", button="Blank"):
        before = self.module("core/document.js", "m.revision")
        self.press("New")
        self.pick("shape", shape)
        self.page.fill("#rows", str(rows))
        if shape != "round":
            self.page.fill("#cols", str(cols))
        if shape == "square":
            self.page.select_option("#style", style)
        self.page.set_checked("#fill", full)
        self.press(button)
        self.until("core/document.js", f"m.revision > {before}")

    def module(self, name, expression):
        """Evaluates `expression` with `m` as one of the page's own modules."""
        script = f"""async () => {{
          const m = await import(new URL({name!r}, document.querySelector("script[type=module]").src));
          return {expression};
        }}"""
        return self.page.evaluate(script)

    def until(self, name, expression):
        for _ in range(1500):
            if self.module(name, expression):
                return
            self.page.wait_for_timeout(20)
        raise AssertionError(f"never true: {expression}; the alert says {self.page.inner_text('#alert')!r}")

    def stored(self, expression):
        """Waits until all is written, and `expression` holds of `all` the saved documents, newest first."""
        self.until("core/storage/store.js", f"!m.unwritten.size && ((all) => {expression})(m.newestFirst())")

    def maze(self):
        fields = self.module(
            "core/document.js",
            "({...m.doc.maze, cells: [...m.doc.maze.cells], ground: [...m.doc.maze.ground ?? []]})",
        )
        arrays = {"cells": bytes(fields["cells"]), "ground": bytes(fields["ground"]) or None}
        return Maze(**fields | arrays | {"goals": tuple(fields["goals"])})

    def type_in(self, editor, text):
        self.page.locator(f"{editor} .cm-content").click()
        self.page.keyboard.press("Control+a")
        self.page.locator(f"{editor} .cm-content").evaluate(PASTE, text)

    def code(self, text=None):
        self.tab("Check")
        self.press("Python code")
        expect(self.page.locator("#code .cm-content")).to_contain_text(re.compile(r"\w"))
        if text:
            self.type_in("#code", text)

    def more(self, checkbox):
        """Ticks one of the boxes under "More options"."""
        self.page.locator(checkbox).evaluate("(box) => { box.closest('details').open = true; }")
        self.page.check(checkbox)

    def camera(self):
        self.page.evaluate(SETTLED)
        return self.module("core/view/stage.js", "({...m.camera})")

    def point(self, row, col):
        """Where on the page a place in the maze is; (0.5, 0.5) is the middle of the first cell.

        While a picture shows, rows and columns are its pixels.
        """
        camera, box = self.camera(), self.page.locator("#canvas-0").bounding_box()
        return box["x"] + camera["x"] + col * camera["scale"], box["y"] + camera["y"] + row * camera["scale"]

    def click(self, row, col):
        self.page.mouse.click(*self.point(row, col))

    def drag(self, *places):
        """One mouse event a place: as fast as a drag can be."""
        first, *rest = [self.point(*place) for place in places]
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for point in rest:
            self.page.mouse.move(*point)
        self.page.mouse.up()

    def correct(self, action, *args):
        """Does something on a picture, and waits for it to be read again."""
        before = self.module("core/document.js", "m.revision")
        action(*args)
        self.until("core/document.js", f"m.revision > {before}")

    def corners(self):
        """As rows and columns."""
        return [(y, x) for x, y in self.module("core/document.js", "m.doc.picture.corners")]

    def touch(self, *frames):
        """Each frame lists the page points of the fingers that are down."""
        session = self.page.context.new_cdp_session(self.page)
        down = 0
        for frame in [*frames, []]:
            kind = "touchStart" if len(frame) > down else "touchMove" if frame else "touchEnd"
            points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(frame)]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            down = len(frame)

    def colour_at(self, row, col):
        camera = self.camera()
        pixel = self.page.evaluate(
            """([x, y]) => [...document.querySelector("canvas").getContext("2d")
                 .getImageData(x * devicePixelRatio, y * devicePixelRatio, 1, 1).data]""",
            [camera["x"] + col * camera["scale"], camera["y"] + row * camera["scale"]],
        )
        return f"#{bytes(pixel[:3]).hex()}"

    def colour(self, name):
        return self.page.evaluate(
            "(name) => getComputedStyle(document.body).getPropertyValue(name)", f"--{name}"
        )

    def canvases(self):
        self.page.evaluate(SETTLED)
        return self.page.evaluate(
            """[...document.querySelectorAll("#stage canvas")].map((c) => c.toDataURL())"""
        )

    def save(self, format=None):
        self.press("Save")
        if format:
            self.page.select_option("#save-format", format)
        with self.page.expect_download() as download:
            self.press("Download")
        return Path(download.value.path())


def sample(name):
    return (Path(__file__).parent.parent / "mazes" / name).read_bytes()
