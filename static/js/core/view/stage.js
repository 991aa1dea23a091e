// The canvases on the page. What they show follows from the document and the mode.
import * as model from "../document.js";
import { $, contextOf } from "../dom.js";
import { mode, subject } from "../mode.js";
import { state, when } from "../state.js";
import { boardOf } from "./board.js";
import { Camera } from "./camera.js";
import { paletteOf } from "./palette.js";
import { render } from "./renderer.js";

const QUICK_ANSWER_MS = 12;

export const camera = new Camera();
/** The list is live, since a feature may add a canvas. */
export const canvases = $("stage").getElementsByTagName("canvas");

let palette = paletteOf(document.body);
let frame = 0;
let timer = 0;

/** @returns {Scene[]} */
function scenes() {
  const { hover, cursor } = state.pointer;
  const shared = { maze: model.doc.maze, rulers: true, hover, cursor };
  const own = model.isOpen() ? mode().scenes() : [];
  return own.map((scene) => ({ ...shared, ...scene }));
}

function draw() {
  cancelAnimationFrame(frame);
  frame = 0;
  const view = camera.view(devicePixelRatio);
  for (const [index, scene] of scenes().entries()) {
    const canvas = canvases[index];
    if (canvas.width !== view.width || canvas.height !== view.height) {
      Object.assign(canvas, { width: view.width, height: view.height });
    }
    if (scene.draw) scene.draw(contextOf(canvas), view);
    else render(contextOf(canvas), view, boardOf(), scene, palette);
  }
}

/** For a change of the camera, which no other view needs to hear of. */
export function redraw() {
  clearTimeout(timer);
  timer = 0;
  frame ||= requestAnimationFrame(draw);
}

export function fit() {
  camera.bounds = mode().backdrop?.().extent ?? boardOf().extent;
  camera.fit();
  redraw();
}

/** @param {number} factor @param {Point} [still] */
export function zoom(factor, still) {
  camera.zoom(factor, still);
  redraw();
}

when(() => [subject()], fit);
when(
  () => [model.revision, ...scenes().flatMap((scene) => Object.entries(scene).flat())],
  // A quick answer to an edit shares its frame, and so does not wait behind one that shows the old path.
  () => {
    if (scenes()[0]?.stale) timer ||= setTimeout(redraw, QUICK_ANSWER_MS);
    else redraw();
  },
);

new ResizeObserver(([{ contentRect }]) => {
  if (!contentRect.width) return; // Hidden, or being printed.
  camera.resize(contentRect.width, contentRect.height);
  draw();
}).observe(canvases[0]);

/** Moving to a screen of another density changes no size, so it is watched for by itself. */
function watchRatio() {
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchRatio, { once: true });
  redraw();
}
watchRatio();

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
  palette = paletteOf(document.body);
  redraw();
});

$("zoom-in").onclick = () => zoom(1.5);
$("zoom-out").onclick = () => zoom(1 / 1.5);
$("fit").onclick = fit;
