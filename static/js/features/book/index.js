// The dialog that makes a book of mazes. Its fields are the whole recipe, and are remembered, the seed included.
import { $, count, setText } from "../../core/dom.js";
import { python } from "../../core/engine.js";
import { derived, notify, pause, show, when } from "../../core/state.js";
import { choose, isOn, setting } from "../../core/storage/settings.js";
import { download } from "../../shared/files.js";

const TYPING_MS = 300;
const preview = /** @type {HTMLIFrameElement} */ (document.querySelector("#book-preview"));

/** @param {string} id */
const numberIn = (id) => Number(setting(`book-${id}`));

const recipe = () => ({
  title: setting("book-title"),
  seed: numberIn("seed"),
  count: numberIn("count"),
  paper: setting("book-paper"),
  shapes: ["square", "round", "hex", "triangle"].filter((shape) => isOn(`book-${shape}`)),
  outlines: isOn("book-outlines") ? ["none", "heart", "none", "star", "circle"] : [],
  size: [numberIn("smallest"), numberIn("largest")],
  difficulty: setting("book-difficulty").split(" "),
  per_page: numberIn("per-page"),
  key: numberIn("key"),
});

const book = derived(
  () => $("book-dialog").open && [JSON.stringify(recipe())],
  async (signal) => {
    await pause(TYPING_MS, signal);
    return python.call("exporting.book", recipe(), signal);
  },
);

when(
  () => book().value && [book().value],
  () => {
    const frame = /** @type {Window & typeof globalThis} */ (preview.contentWindow);
    // Our policy forbids <style> elements, but not a constructed sheet.
    const sheet = new frame.CSSStyleSheet();
    sheet.replaceSync(book().value.style);
    Object.assign(frame.document, { adoptedStyleSheets: [sheet], title: recipe().title });
    frame.document.body.innerHTML = book().value.body; // Python has escaped the title.
  },
);

show(() => {
  const { value, error } = book();
  setText(
    "book-status",
    error?.message ??
      (value ? `${count(value.pages, "page")}. The same fields always give the same book.` : "Making the book…"),
  );
  $("book-status").className = error ? "refusal" : "quiet";
  $("print-book").disabled = $("download-book").disabled = !value;
  preview.classList.toggle("stale", !value);
});

const reseed = () => choose("book-seed", String(Math.floor(Math.random() * 1e6)));

function showBook() {
  if (!setting("book-seed")) reseed();
  $("book-dialog").showModal();
  notify();
}

export const actions = { book: showBook };

$("book-dialog").onclose = notify;
$("close-book").onclick = () => $("book-dialog").close();
$("reseed").onclick = reseed;
$("print-book").onclick = () => preview.contentWindow?.print();
$("download-book").onclick = () => download(new Blob([book().value.html]), `${recipe().title.trim() || "Mazes"}.html`);
