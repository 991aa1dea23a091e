// The canvases on the page: what they show, and when they are drawn.
import * as model from "../document.js";
import { $ } from "../dom.js";
import { Camera } from "./camera.js";
import { paletteOf } from "./palette.js";
import { render } from "./renderer.js";

export const camera = new Camera();
export const canvases = [...document.querySelectorAll("canvas")];

/** Each feature keeps its own part of the scene here, and calls `redraw`. */
export const layers = {
  /** @type {Partial<Scene>} */
  answer: {},
  /** @type {Partial<Scene> | null} A user's own path, shown in place of ours. */
  check: null,
  /** @type {Partial<Scene>[]} One for each solver that is being watched. */
  playback: [],
  /** @type {Pick<Scene, "hover" | "cursor">} */
  pointer: {},
  /** @type {Scene["backdrop"]} */
  backdrop: undefined,
};

let palette = paletteOf(document.body);
let frame = 0;

/** @param {number} index @returns {Scene} */
function scene(index) {
  const answer = $("show-path").checked ? layers.answer : { heat: layers.answer.heat };
  const played = layers.playback[index] && { ...layers.playback[index], heat: answer.heat };
  return { maze: model.doc.maze, backdrop: layers.backdrop, ...(played ?? layers.check ?? answer), ...layers.pointer };
}

function draw() {
  cancelAnimationFrame(frame);
  frame = 0;
  if (!model.isOpen()) return;
  const view = camera.view(devicePixelRatio);
  for (const [index, canvas] of canvases.slice(0, Math.max(1, layers.playback.length)).entries()) {
    if (canvas.width !== view.width || canvas.height !== view.height) {
      Object.assign(canvas, { width: view.width, height: view.height });
    }
    render(/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")), view, scene(index), palette);
  }
}

export function redraw() {
  frame ||= requestAnimationFrame(draw);
}

/** What there is to see, in cells: the maze, or the picture that it is drawn over. */
function extent() {
  const { maze, picture } = model.doc;
  return picture?.terrain ? picture.bounds : { x: 0, y: 0, width: maze.cols, height: maze.rows };
}

export function fit() {
  camera.bounds = extent();
  camera.fit();
  redraw();
}

/** @param {number} factor @param {Point} [still] */
export function zoom(factor, still) {
  camera.zoom(factor, still);
  redraw();
}

/**
 * The maze on a canvas of its own, in the colours of paper.
 * @param {number} side The longer side, in pixels.
 * @param {ArrayLike<number> | undefined} path
 * @param {number} margin In pixels.
 */
export function snapshot(side, path, margin) {
  const bounds = extent();
  const scale = (side - 2 * margin) / Math.max(bounds.width, bounds.height);
  const [width, height] = [bounds.width, bounds.height].map((length) => Math.ceil(length * scale + 2 * margin));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const view = {
    x: margin - bounds.x * scale,
    y: margin - bounds.y * scale,
    scale,
    width,
    height,
    ratio: Math.max(1, side / 900),
  };
  const backdrop = model.doc.picture?.terrain && layers.backdrop ? { ...layers.backdrop, walls: false } : undefined;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  render(context, view, { maze: model.doc.maze, path, backdrop }, paletteOf($("paper")));
  return canvas;
}

new ResizeObserver(([{ contentRect }]) => {
  if (!contentRect.width) return; // Hidden for printing.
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

model.on("open", () => {
  layers.pointer = {};
  fit();
});
$("zoom-in").onclick = () => zoom(1.5);
$("zoom-out").onclick = () => zoom(1 / 1.5);
$("fit").onclick = fit;
