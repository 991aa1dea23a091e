// Mouse, pen and touch on the canvas: one pointer uses the tool, and two pan and zoom.
import * as model from "../document.js";
import { $, place } from "../dom.js";
import { markRadius } from "../view/renderer.js";
import { camera, canvases, layers, redraw, zoom } from "../view/stage.js";
import { cellUnder, placeEnd, spotUnder } from "./edits.js";
import { carryEnd, wallStroke } from "./strokes.js";
import { tool } from "./tools.js";

const SMALLEST_HOVER_PIXELS = 4;
const WHEEL_PIXELS = [1, 16, 400]; // For each deltaMode.

/** @type {Map<number, Point>} The pointers that are down, and where on the canvas. */
const pointers = new Map();
/** @type {import("./strokes.js").Stroke | null} Without one, a drag pans. */
let stroke = null;

/** @param {MouseEvent} event @param {Element} canvas @returns {Point} */
function onCanvas({ clientX, clientY }, canvas) {
  const { left, top } = canvas.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

/** The end whose mark covers a point, if any. @param {Point} point */
function endUnder({ x, y }) {
  const { cols, start, goals, style } = model.doc.maze;
  const reach = Math.max(style === "blocks" ? 0.5 : 0, markRadius(camera.scale) / camera.scale);
  return [...(start === null ? [] : [start]), ...goals].find(
    (cell) => Math.max(Math.abs((cell % cols) + 0.5 - x), Math.abs(Math.floor(cell / cols) + 0.5 - y)) < reach,
  );
}

/** @param {Point} point @returns {typeof stroke} */
function beginStroke(point) {
  const { maze } = model.doc;
  const [chosen, cell, end] = [tool(), cellUnder(maze, point), endUnder(point)];
  if (chosen in placeEnd && cell !== null) {
    const target = chosen === "goals" && end !== undefined && maze.goals.includes(end) ? end : cell;
    placeEnd[chosen](target);
    return chosen === "goals" ? { move() {} } : carryEnd(cell, chosen === "start");
  }
  if (end !== undefined) return carryEnd(end, end === maze.start);
  const nearby = point.x > -0.5 && point.y > -0.5 && point.x < maze.cols + 0.5 && point.y < maze.rows + 0.5;
  return chosen === "wall" && nearby ? wallStroke(point, camera.scale) : null;
}

/** @param {Point | null} point @param {HTMLElement} canvas */
function hover(point, canvas) {
  const { maze } = model.doc;
  const cell = point && cellUnder(maze, point);
  const overEnd = point && endUnder(point) !== undefined;
  $("position").textContent = cell === null ? "" : place(maze, cell);
  canvas.style.cursor = overEnd ? "move" : tool() === "pan" || cell === null ? "grab" : "";
  /** @type {Spot | null} */
  let spot = null;
  if (point && cell !== null && !stroke && !overEnd && tool() !== "pan" && camera.scale >= SMALLEST_HOVER_PIXELS) {
    spot = tool() === "wall" ? spotUnder(maze, point) : [cell, cell];
  }
  if (String(spot) !== String(layers.pointer.hover ?? null)) redraw();
  layers.pointer.hover = spot;
}

/** @param {Point} from @param {Point} to @param {Point} [other] The second finger, if there is one. */
function moveCamera(from, to, other) {
  const share = other ? 0.5 : 1;
  camera.pan((to.x - from.x) * share, (to.y - from.y) * share);
  if (other) {
    const [before, after] = [from, to].map(({ x, y }) => Math.hypot(x - other.x, y - other.y) || 1);
    camera.zoom(after / before, { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
  }
  redraw();
}

/** A stroke cannot go on once the maze has moved or changed under it. */
function dropStroke() {
  if (!stroke) return;
  stroke = null;
  pointers.clear();
  model.endStroke();
}

for (const canvas of canvases) {
  canvas.addEventListener("pointerdown", (event) => {
    if (!model.isOpen()) return;
    canvas.setPointerCapture(event.pointerId);
    const point = onCanvas(event, canvas);
    pointers.set(event.pointerId, point);
    layers.pointer = {};
    redraw();
    // The first finger of a pinch lands a moment early, and must leave no mark.
    if (pointers.size > 1) model.cancelStroke();
    stroke = pointers.size === 1 && event.button === 0 ? beginStroke(camera.toMaze(point)) : null;
  });

  canvas.addEventListener("pointermove", (event) => {
    if (!model.isOpen()) return;
    const [last, point] = [pointers.get(event.pointerId), onCanvas(event, canvas)];
    if (last) {
      pointers.set(event.pointerId, point);
      const other = [...pointers.values()].find((each) => each !== point);
      const merged = event.getCoalescedEvents?.() ?? [];
      if (!stroke) moveCamera(last, point, other);
      else for (const each of merged.length ? merged : [event]) stroke.move(camera.toMaze(onCanvas(each, canvas)));
    }
    hover(camera.toMaze(point), canvas);
  });

  canvas.addEventListener("pointerup", (event) => {
    pointers.delete(event.pointerId);
    stroke?.release?.();
    dropStroke();
  });
  canvas.addEventListener("pointercancel", (event) => {
    pointers.delete(event.pointerId);
    dropStroke();
  });
  canvas.addEventListener("pointerleave", () => hover(null, canvas));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A pinch on a trackpad arrives as small wheel steps with Ctrl held.
      const pixels = event.deltaY * WHEEL_PIXELS[event.deltaMode] * (event.ctrlKey ? 5 : 1);
      zoom(Math.exp(-Math.max(-400, Math.min(400, pixels)) / 450), onCanvas(event, canvas));
    },
    { passive: false },
  );
}

model.on("open", dropStroke);
new ResizeObserver(dropStroke).observe(canvases[0]);
