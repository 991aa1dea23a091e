// The dialog that makes a book of mazes, shows it and prints it.
import { $, count, el, setText } from "../../core/dom.js";
import { python } from "../../core/engine.js";
import { derived, notify, pause, show, when } from "../../core/state.js";
import { choose, isOn, setting } from "../../core/storage/settings.js";
import { download } from "../../shared/files.js";
import { labelled, SHAPES } from "../../shared/thumbnails.js";
import { argumentsFrom, blobOf, fields, keepPictures, picturesIn } from "./settings.js";

const TYPING_MS = 300;
const USUAL_SHAPES = ["square", "round"];
const PICTURE_BUTTONS = ["book-silhouettes", "book-start-picture", "book-finish-picture"];

// Our policy forbids <style> elements, but not a constructed sheet. Shadow roots keep the page's own rules out.
const sheet = new CSSStyleSheet();
const copies = ["book-preview", "book-paper-copy"].map((id) => $(id).attachShadow({ mode: "open" }));
for (const copy of copies) copy.adoptedStyleSheets = [sheet];

for (const [shape, tile] of Object.entries(SHAPES)) {
  const box = el("input", { type: "checkbox", id: `book-${shape}`, defaultChecked: USUAL_SHAPES.includes(shape) });
  box.dataset.setting = "";
  $("book-shapes").append(labelled(box, tile));
}

/** @type {string[]} */
let printedWords = [];
let pictureFault = "";

const book = derived(
  () => $("book-dialog").open && printedWords.length > 0 && [JSON.stringify(fields(printedWords))],
  async (signal) => {
    pictureFault = "";
    await pause(TYPING_MS, signal);
    return python.call("exporting.book", await argumentsFrom(fields(printedWords)), signal);
  },
);

when(
  () => book().value && [book().value],
  (signal) => {
    sheet.replaceSync(book().value.style);
    const body = String(book().value.body).replace(/ href="(data:[^"]+)"/g, (_, data) => {
      const url = URL.createObjectURL(blobOf(data));
      signal.addEventListener("abort", () => URL.revokeObjectURL(url));
      return ` href="${url}"`;
    });
    for (const copy of copies) copy.innerHTML = body; // Python has escaped all that was typed.
    // The size of the paper counts only in a sheet of the document itself.
    document.adoptedStyleSheets = [sheet];
    signal.onabort = () => {
      document.adoptedStyleSheets = [];
      copies[1].replaceChildren(el("p", {}, "The book is not ready. Close this, and look at its dialog."));
    };
  },
);

function isMixed() {
  const { shapes, outlines } = fields([]);
  return String(shapes) !== "square" || outlines.length > 0;
}

show(() => {
  const { value, error } = book();
  const fault = pictureFault || error?.message;
  const progress = value ? `${count(value.pages, "page")}. For a PDF, choose Print.` : "Making the book…";
  setText("book-status", fault || progress);
  $("book-status").className = fault ? "refusal" : "quiet";
  $("book-changed").hidden = setting("book-changed-seed") !== setting("book-seed");
  $("print-book").disabled = $("download-book").disabled = !value;
  $("book-preview").classList.toggle("stale", !value);
  $("book-trim-field").hidden = Boolean(setting("book-paper"));
  $("book-author-field").hidden = $("book-text-field").hidden = !isOn("book-title-page");
  document.body.classList.toggle("has-book", $("book-dialog").open);
  if (!$("book-dialog").open) return;
  for (const id of PICTURE_BUTTONS) {
    const names = picturesIn(id).map(({ name }) => name);
    setText(id, names.length ? `Remove ${names.join(", ")}` : String($(id).dataset.label));
  }
});

for (const id of PICTURE_BUTTONS) {
  const picker = el("input", { type: "file", accept: "image/*", multiple: id === "book-silhouettes" });
  picker.onchange = async () => {
    await keepPictures(id, [...(picker.files ?? [])]).catch((error) => {
      pictureFault = error.message;
      notify();
    });
    picker.value = "";
  };
  $(id).onclick = () => (picturesIn(id).length ? choose(id, "") : picker.click());
}

const reseed = () => choose("book-seed", String(Math.floor(Math.random() * 1e6)));

async function addWordingFields() {
  const usual = Object.entries(/** @type {Record<string, string>} */ (await python.call("exporting.wording", {})));
  const labels = usual.map(([name, words]) => {
    const input = el("input", { id: `book-say-${name}`, defaultValue: words, dir: "auto" });
    input.dataset.setting = "";
    return el("label", { className: "field" }, words, input);
  });
  $("book-wording").replaceChildren(...labels);
  printedWords = usual.map(([name]) => name);
  notify();
}

async function showBook() {
  // Release 0.2.0 stored no edition, and its mixed recipes gave other mazes.
  if (!setting("book-edition") && setting("book-seed") && isMixed()) choose("book-changed-seed", setting("book-seed"));
  choose("book-edition", "2");
  if (!setting("book-seed")) reseed();
  $("book-dialog").showModal();
  if (!printedWords.length) await addWordingFields();
}

export const actions = { book: showBook };

$("book-dialog").onclose = notify;
$("close-book").onclick = () => $("book-dialog").close();
$("reseed").onclick = reseed;
$("print-book").onclick = () => print();
$("download-book").onclick = () =>
  download(new Blob([book().value.html]), `${setting("book-title").trim() || "Mazes"}.html`);
