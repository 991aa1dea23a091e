// Lays mazes out on #paper, the only thing that is printed.
import * as model from "../document.js";
import { $, el } from "../dom.js";
import { python } from "../engine.js";
import { imageOf, svgBlob } from "../images.js";
import { guarded } from "../messages.js";
import { answer } from "../solving.js";
import { snapshot } from "../view/stage.js";
import { describeRecipe, recipe } from "./make.js";

const SNAPSHOT_SIDE = 3000;

/** @param {string} title @param {number} perPage @param {HTMLElement[]} figures */
function sheets(title, perPage, figures) {
  return Array.from({ length: Math.ceil(figures.length / perPage) }, (_, page) => {
    const grid = el("div", { className: `of-${perPage}` }, ...figures.slice(page * perPage, (page + 1) * perPage));
    const picture = /** @type {HTMLImageElement} */ (grid.querySelector("img, canvas"));
    const className = perPage !== 2 && picture.width > picture.height ? "sheet wide" : "sheet";
    return el("section", { className }, ...(title ? [el("h2", {}, title)] : []), grid);
  });
}

/** @param {string} svg @param {string} caption */
const figureOf = async (svg, caption) =>
  el("figure", {}, el("figcaption", {}, caption), (await imageOf(svgBlob(svg))) ?? "");

/** @param {HTMLElement[]} pages */
function printPages(pages) {
  $("paper").replaceChildren(...pages);
  print();
}

/** The maze on screen, drawn without waiting for Python. A solved picture keeps its route. */
function snapshotPages() {
  const path = model.doc.picture?.terrain && $("show-path").checked ? answer?.path : undefined;
  return sheets("", 1, [el("figure", {}, snapshot(SNAPSHOT_SIDE, path, 20))]);
}

const printMaze = guarded(async () => {
  const { maze, picture } = model.doc;
  printPages(
    picture?.terrain
      ? snapshotPages()
      : sheets("", 1, [await figureOf(await python.call("exporting.svg", { maze }), "")]),
  );
});

async function printWorksheet() {
  /** @type {{puzzle: string, answer: string, seed: number, headline: string}[]} */
  const mazes = await python.call("exporting.worksheet", { ...recipe(), count: $("sheet-count").valueAsNumber });
  const [title, perPage] = [$("sheet-title").value.trim(), Number($("per-page").value)];
  const puzzles = mazes.map(({ puzzle, seed }, at) => figureOf(puzzle, `Maze ${at + 1} · seed ${seed}`));
  const pages = sheets(title, perPage, await Promise.all(puzzles));
  if ($("answer-key").checked) {
    const answers = mazes.map((maze, at) => figureOf(maze.answer, `Maze ${at + 1} · ${maze.headline}`));
    pages.push(...sheets(title ? `${title}: answer key` : "Answer key", perPage, await Promise.all(answers)));
  }
  printPages(pages);
}

$("print").onclick = printMaze;
$("worksheet").onclick = guarded(async () => {
  $("worksheet-recipe").textContent = `${await describeRecipe(recipe())}. Change these under Options.`;
  $("worksheet-dialog").showModal();
});
$("worksheet-form").onsubmit = guarded(({ submitter }) => submitter === $("print-sheets") && printWorksheet());

// The browser's own Print command cannot wait, so it gets the snapshot unless pages are already laid out.
addEventListener("beforeprint", () => {
  if (!$("paper").hasChildNodes() && model.isOpen()) $("paper").append(...snapshotPages());
});
// Phones fire afterprint before they have read the pages, so these stay until the user is back on the page.
for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => $("paper").replaceChildren(), true);
model.on("change", () => $("paper").replaceChildren());
