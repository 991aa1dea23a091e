// Puts the open maze on #paper, the only thing that is printed.
import * as model from "../../core/document.js";
import { $ } from "../../core/dom.js";
import { python } from "../../core/engine.js";
import { mode } from "../../core/mode.js";
import { isSolvable, solveDoc } from "../../core/solving.js";
import { when } from "../../core/state.js";
import { imageOf, svgBlob } from "../../shared/images.js";
import { snapshot } from "../../shared/snapshot.js";

const SNAPSHOT_SIDE = 3000;

/** @param {HTMLImageElement | HTMLCanvasElement} picture */
function layOut(picture) {
  $("paper").className = picture.width > picture.height ? "wide" : "";
  $("paper").replaceChildren(picture);
}

/** What is on screen, drawn without waiting for Python. */
const asShown = () => mode().still?.() ?? snapshot({ maze: model.doc.maze }, SNAPSHOT_SIDE, 20);

async function printMaze() {
  const { maze } = model.doc;
  const isHopeless = isSolvable() && !(await solveDoc(model.doc, {})).solved;
  if (isHopeless && !confirm("This maze has no solution. Print it anyway?")) return;
  const drawing = model.doc.isGridless ? null : await imageOf(svgBlob(await python.call("exporting.svg", { maze })));
  layOut(drawing ?? asShown());
  print();
}

export const actions = { print: printMaze };

// The browser's own Print command cannot wait, so it gets the snapshot unless a page is already laid out.
addEventListener("beforeprint", () => {
  if (!$("paper").hasChildNodes() && model.isOpen()) layOut(asShown());
});
// Phones fire afterprint before they have read the page, so it stays until the user is back.
const clear = () => $("paper").replaceChildren();
for (const type of ["pointerdown", "keydown"]) addEventListener(type, clear, true);
when(() => [model.revision], clear);
