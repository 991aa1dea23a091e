// The dialog that makes a book of mazes. Its fields are the whole recipe, and are remembered, the seed included.
import { $, count, download, setText } from "../dom.js";
import { python } from "../engine.js";
import { derived, notify, pause, show, when } from "../state.js";
import { choose, setting } from "../storage/settings.js";
import { freshSeed } from "./make.js";

const TYPING_MS = 300;
const preview = /** @type {HTMLIFrameElement} */ (document.querySelector("#book-preview"));

function recipe() {
  const [text, number] = [
    (/** @type {string} */ id) => $(`book-${id}`).value,
    (/** @type {string} */ id) => Number($(`book-${id}`).value),
  ];
  return {
    ...{ title: text("title"), seed: number("seed"), count: number("count"), paper: text("paper") },
    shapes: ["square", "round", "hex", "triangle"].filter((shape) => $(`book-${shape}`).checked),
    outlines: $("book-outlines").checked ? ["none", "heart", "none", "star", "circle"] : [],
    size: [number("smallest"), number("largest")],
    difficulty: text("difficulty").split(" "),
    ...{ per_page: number("per-page"), key: number("key") },
  };
}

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

const reseed = () => choose("book-seed", String(freshSeed()));

export function showBook() {
  if (!setting("book-seed")) reseed();
  $("book-dialog").showModal();
  notify();
}

$("book-dialog").onclose = notify;
$("close-book").onclick = () => $("book-dialog").close();
$("reseed").onclick = reseed;
$("print-book").onclick = () => preview.contentWindow?.print();
$("download-book").onclick = () => download(new Blob([book().value.html]), `${recipe().title.trim() || "Mazes"}.html`);
