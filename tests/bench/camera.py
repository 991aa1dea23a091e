"""Photographs of 12 megapixels in the real page: how soon they open, and how soon a moved corner answers."""

from statistics import median

from PIL import Image

from bench.report import table
from picturekit import noise, synthetic_photo

PHOTOS = 5
SIZE = (4000, 3000)
TIMER = """(type) => {
  window.answered = new Promise((done) => addEventListener(type, () => {
    const [began, status] = [performance.now(), document.getElementById("status")];
    new MutationObserver(() => status.textContent.endsWith("…") || done(performance.now() - began))
      .observe(status, { childList: true, subtree: true });
  }, { once: true, capture: true }));
}"""


def photograph(seed, path):
    """The synthetic one is square, so its table is carried on at both sides."""
    photo, maze, _ = synthetic_photo(seed)
    large = photo.crop((0, 0, 1, photo.height)).resize(SIZE)
    large.paste(photo.resize((SIZE[1], SIZE[1]), Image.Resampling.BICUBIC), ((SIZE[0] - SIZE[1]) // 2, 0))
    Image.blend(large, noise(SIZE, seed).convert("RGB"), 0.04).save(path, quality=90)
    return maze


def seconds_from(event, app, action, *args):
    app.page.evaluate(TIMER, event)
    action(*args)
    return app.page.evaluate("answered") / 1000


def run(bench):
    times, exact = [], 0
    for seed in range(bench.seed, bench.seed + PHOTOS):
        maze = photograph(seed, path := bench.scratch / "photo.jpg")
        app = bench.new_app().visit()  # The first picture of a visit also loads the code.
        opening = seconds_from("change", app, app.page.set_input_files, "#file", path)
        exact += (app.module("core/document.js", "m.doc.picture.grid") and app.maze()) == maze
        if not app.module("features/photo/showing.js", "m.isOnPicture()"):
            app.press("Picture")
        row, col = app.corners()[1]
        times.append((opening, seconds_from("pointerup", app, app.drag, (row, col), (row - 30, col + 30))))
        app.page.context.close()
    labels = ("From the file to an editable maze (aim: 3 s)", "From a moved corner to the answer (aim: 1 s)")
    rows = [
        [label, f"{median(seconds):.2f}", f"{max(seconds):.2f}"]
        for label, seconds in zip(labels, zip(*times, strict=True), strict=True)
    ]
    table(
        f"Photographs of 12 megapixels: {exact} of {PHOTOS} exact", ["measure", "median, s", "worst, s"], rows
    )
