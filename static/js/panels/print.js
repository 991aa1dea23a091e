// Puts the open maze on #paper, the only thing that is printed.
import * as model from "../document.js";
import { $ } from "../dom.js";
import { python } from "../engine.js";
import { imageOf, svgBlob } from "../images.js";
import { mode } from "../mode.js";
import { guarded, when } from "../state.js";
import { snapshot } from "../view/stage.js";

const SNAPSHOT_SIDE = 3000;

/** @param {HTMLImageElement | HTMLCanvasElement} picture */
function layOut(picture) {
  $("paper").className = picture.width > picture.height ? "wide" : "";
  $("paper").replaceChildren(picture);
}

/** What is on screen, drawn without waiting for Python. */
const asShown = () => mode().still?.() ?? snapshot(model.doc, {}, SNAPSHOT_SIDE, 20);

$("print").onclick = guarded(async () => {
  const { maze } = model.doc;
  const drawing = model.needsPicture() ? null : await imageOf(svgBlob(await python.call("exporting.svg", { maze })));
  layOut(drawing ?? asShown());
  print();
});

// The browser's own Print command cannot wait, so it gets the snapshot unless a page is already laid out.
addEventListener("beforeprint", () => {
  if (!$("paper").hasChildNodes() && model.isOpen()) layOut(asShown());
});
// Phones fire afterprint before they have read the page, so it stays until the user is back.
const clear = () => $("paper").replaceChildren();
for (const type of ["pointerdown", "keydown"]) addEventListener(type, clear, true);
when(() => [model.revision], clear);
