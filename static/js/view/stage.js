// The canvases on the page. What they show follows from the document and the mode.
import * as model from "../document.js";
import { $, el } from "../dom.js";
import { isOnPicture, mode } from "../mode.js";
import { state, when } from "../state.js";
import { boardOf } from "./board.js";
import { Camera } from "./camera.js";
import { paletteOf } from "./palette.js";
import { render } from "./renderer.js";

export const camera = new Camera();
export const canvases = [.../** @type {NodeListOf<HTMLCanvasElement>} */ (document.querySelectorAll("#stage canvas"))];

let palette = paletteOf(document.body);
let frame = 0;

/** @returns {Scene[]} */
function scenes() {
  const { hover, cursor } = state.pointer;
  const shared = { maze: model.doc.maze, rulers: true, hover, cursor };
  return model.isOpen() && !(isOnPicture() && mode().name === "waiting")
    ? mode()
        .scenes()
        .map((scene) => ({ ...shared, ...scene }))
    : [];
}

/** @param {HTMLCanvasElement} canvas */
const contextOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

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
  frame ||= requestAnimationFrame(draw);
}

const pictureShown = () => (mode().name === "photo" ? model.doc.picture : undefined);

export function fit() {
  const [width, height] = pictureShown()?.size ?? [];
  camera.bounds = width ? { x: 0, y: 0, width, height } : boardOf().extent;
  camera.fit();
  redraw();
}

/** @param {number} factor @param {Point} [still] */
export function zoom(factor, still) {
  camera.zoom(factor, still);
  redraw();
}

/**
 * A maze on a canvas of its own, in the colours of paper.
 * @param {Pick<Doc, "maze">} doc
 * @param {Partial<Scene>} scene
 * @param {number} side The longer side, in pixels.
 * @param {number} margin In pixels.
 */
export function snapshot(doc, scene, side, margin) {
  const bounds = boardOf(doc.maze).extent;
  const scale = (side - 2 * margin) / Math.max(bounds.width, bounds.height);
  const [width, height] = [bounds.width, bounds.height].map((length) => Math.ceil(length * scale + 2 * margin));
  const [x, y] = [margin - bounds.x * scale, margin - bounds.y * scale];
  const canvas = el("canvas", { width, height });
  const view = { x, y, scale, width, height, ratio: Math.max(0.5, side / 900) };
  render(contextOf(canvas), view, boardOf(doc.maze), { maze: doc.maze, ...scene }, paletteOf($("paper")));
  return canvas;
}

when(() => [pictureShown()?.file ?? model.doc.maze], fit);
when(() => [model.revision, ...scenes().flatMap((scene) => Object.entries(scene).flat())], redraw);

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
