// Mouse, pen and touch on the canvas: one pointer does what the mode says, and two pan and zoom.
import * as model from "../document.js";
import { setText } from "../dom.js";
import { mode, subject } from "../mode.js";
import { set, show, state, when } from "../state.js";
import { boardOf, place } from "../view/board.js";
import { camera, canvases, redraw, zoom } from "../view/stage.js";

const WHEEL_PIXELS = [1, 16, 400]; // For each deltaMode.

/** @type {Map<number, Point>} The pointers that are down, and where on the canvas. */
const pointers = new Map();
/** @type {Stroke | null} Without one, a drag pans. */
let stroke = null;

/** @param {MouseEvent} event @param {Element} canvas @returns {Point} */
function onCanvas({ clientX, clientY }, canvas) {
  const { left, top } = canvas.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

/** @param {Point} point @param {HTMLElement} canvas */
function hover(point, canvas) {
  const cell = mode().backdrop ? null : boardOf().cellAt(point);
  const { pointer, hover } = mode().aim?.(point, camera.scale) ?? { pointer: "grab" };
  const spot = stroke ? undefined : hover;
  canvas.style.cursor = pointer;
  if (cell !== state.pointer.cell || String(spot) !== String(state.pointer.hover))
    set({ pointer: { cell, hover: spot } });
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
  stroke.end?.();
  stroke = null;
  pointers.clear();
  model.endStroke();
}

/** @param {HTMLCanvasElement} canvas */
export function listenTo(canvas) {
  canvas.addEventListener("pointerdown", (event) => {
    if (!model.isOpen()) return;
    canvas.setPointerCapture(event.pointerId);
    const point = onCanvas(event, canvas);
    pointers.set(event.pointerId, point);
    set({ pointer: {} });
    // The first finger of a pinch lands a moment early, and must leave no mark.
    if (pointers.size > 1) model.cancelStroke();
    stroke?.end?.();
    stroke = (pointers.size === 1 && event.button === 0 && mode().press?.(camera.toMaze(point), camera.scale)) || null;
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
  canvas.addEventListener("pointerleave", () => set({ pointer: {} }));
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

listenTo(canvases[0]);

when(
  () => [subject(), mode()],
  () => {
    dropStroke();
    set({ pointer: {} });
  },
);
new ResizeObserver(dropStroke).observe(canvases[0]);
show(() => {
  const { cell } = state.pointer;
  setText("position", typeof cell === "number" ? place(cell) : "");
});
