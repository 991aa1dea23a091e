// The ways out: a file, a link and the course printout.
import * as model from "../document.js";
import { $, el, figure, fillList, fillMenu, offerToCopy } from "../dom.js";
import { catalogue, python } from "../engine.js";
import { imageOf, MAX_CANVAS_PIXELS, onCanvas, svgBlob } from "../images.js";
import { Cancelled, guarded } from "../messages.js";
import { answer, chosenSolver, solveDoc } from "../solving.js";
import { linkTo } from "../storage/link.js";
import { layers, snapshot } from "../view/stage.js";

const LINK_LENGTH_SAFE_ANYWHERE = 2000;

/** @param {HTMLCanvasElement} canvas @returns {Promise<Blob>} */
const pngOf = (canvas) =>
  new Promise((resolve, reject) =>
    canvas.toBlob((blob) =>
      blob ? resolve(blob) : reject(new Error("The browser could not make the PNG. Save as SVG.")),
    ),
  );

/** @param {string} format @returns {Promise<Blob>} */
async function contentAs(format) {
  const { maze, picture } = model.doc;
  if (format !== "png" && format !== "svg") return new Blob([await python.call("files.write", { maze, format })]);
  const path = $("save-path").checked ? (answer ?? (await solveDoc(model.doc, chosenSolver()))).path : undefined;
  if (format === "png" && picture?.terrain && layers.backdrop) {
    const { width, height } = layers.backdrop.image;
    return pngOf(snapshot(Math.max(width, height, 1000), path, 0));
  }
  const svg = svgBlob(await python.call("exporting.svg", { maze, path }));
  if (format === "svg") return svg;
  const image = await imageOf(svg);
  if (!image || image.width * image.height > MAX_CANVAS_PIXELS) {
    throw new Error("This maze needs a larger PNG than browsers can make. Save it as SVG.");
  }
  return pngOf(onCanvas(image, image.width, image.height));
}

async function showLosses() {
  const format = $("save-format").value;
  const isPicture = format === "png" || format === "svg";
  $("save-path-field").hidden = !isPicture;
  $("download").disabled = true;
  python.cancel("losses");
  try {
    fillList("losses", isPicture ? [] : await python.call("files.losses", { maze: model.doc.maze, format }, "losses"));
    $("download").disabled = false;
  } catch (error) {
    if (!(error instanceof Cancelled)) fillList("losses", [/** @type {Error} */ (error).message]);
  }
}

/** A course format, unless the ends need another. @param {Doc} doc */
function usualFormat({ maze: { style, start, goals }, picture }) {
  if (picture?.terrain) return "png";
  if (start !== null && goals.length === 1) return style === "walls" ? "wall-codes" : "blocks";
  return style === "blocks" ? "grid" : goals.length > 1 ? "micromouse" : "drawing";
}

$("save").onclick = guarded(async () => {
  const { formats } = await catalogue;
  fillMenu("save-format", Object.fromEntries(Object.entries(formats).filter(([, { writable }]) => writable)));
  $("save-format").value = usualFormat(model.doc);
  $("save-path").checked = $("show-path").checked && answer?.solved !== false && model.doc.maze.goals.length > 0;
  fillList("losses", []);
  $("save-dialog").showModal();
  await showLosses();
});
$("save-format").onchange = showLosses;

$("download").onclick = guarded(async () => {
  const format = $("save-format").value;
  const extension = (await catalogue).formats[format]?.extension ?? `.${format}`;
  const download = model.doc.name.replace(/\.\w{1,5}$/, "") + extension;
  const href = URL.createObjectURL(await contentAs(format));
  el("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
});

$("share").onclick = guarded(async () => {
  if (model.doc.picture?.terrain)
    throw new Error("A link cannot hold a picture. Save it with its route, and send that.");
  const link = await linkTo(model.doc.maze, chosenSolver());
  const notes = [
    "The maze and the solver are inside the link. Nothing is uploaded.",
    link.length > LINK_LENGTH_SAFE_ANYWHERE &&
      `At ${figure(link.length)} characters, some chat apps will cut it short.`,
    /^(localhost|127\.)/.test(location.hostname) &&
      "This page is served by your own computer, so the link opens only where it is served the same way.",
  ];
  offerToCopy("Share a link", notes.filter(Boolean).join(" "), link, true);
});

model.on("open", () => {
  $("save").disabled = $("share").disabled = false;
});

$("printout").onclick = guarded(async () => {
  const { solver, order } = chosenSolver();
  const text = await python.call("exporting.printout", { maze: model.doc.maze, solver, order });
  const { label } = (await catalogue).solvers[solver];
  offerToCopy("Course printout", order ? `${label}, order ${order}` : label, text, false);
});
