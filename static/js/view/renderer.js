// Draws a scene. The result depends on its arguments alone, and costs what is visible.
import { drawFar } from "./far.js";
import { drawNear } from "./near.js";

const MOST_CELLS_AS_SHAPES = 24_000;
const LONGEST_STROKED_PATH = 12_000;
const MOST_MARKS = 2000;

/** The radius of the start's and the goals' marks, in CSS pixels. @param {number} scale */
export const markRadius = (scale) => Math.max(scale * 0.34, scale < 8 ? 8 : 6);

/** @param {CanvasRenderingContext2D} context @param {View} view @param {Scene} scene @param {Palette} palette */
export function render(context, view, scene, palette) {
  const { maze, backdrop, path = [] } = scene;
  const { x, y, scale, ratio } = view;
  context.reset();
  const left = Math.max(0, Math.floor(-x / scale) - 1);
  const top = Math.max(0, Math.floor(-y / scale) - 1);
  const right = Math.min(maze.cols, Math.ceil((view.width - x) / scale) + 1);
  const bottom = Math.min(maze.rows, Math.ceil((view.height - y) / scale) + 1);
  const visible = { x: left, y: top, width: right - left, height: bottom - top };
  const near = scale >= 3 && visible.width * visible.height <= MOST_CELLS_AS_SHAPES;
  const stroked = near || path.length <= LONGEST_STROKED_PATH || Boolean(backdrop);
  const pathColour = scene.stale ? palette.stale : palette.path;

  if (backdrop) {
    const { bounds, image } = backdrop;
    context.imageSmoothingEnabled = bounds.width * scale < 3 * image.width;
    context.drawImage(image, x + bounds.x * scale, y + bounds.y * scale, bounds.width * scale, bounds.height * scale);
    context.globalAlpha = 0.6;
  }
  if (!backdrop || backdrop.walls) {
    const colours = backdrop ? { ...palette, wall: palette.overlay } : palette;
    if (near) drawNear(context, view, scene, colours, visible);
    else drawFar(context, view, scene, colours, stroked ? [] : path, pathColour);
  }
  context.globalAlpha = 1;
  context.lineCap = context.lineJoin = "round";

  /** @param {number} cell */
  const centre = (cell) => ({
    x: x + ((cell % maze.cols) + 0.5) * scale,
    y: y + (Math.floor(cell / maze.cols) + 0.5) * scale,
  });

  if (stroked) {
    context.strokeStyle = pathColour;
    context.lineWidth = Math.max((backdrop ? 3.5 : 2.5) * ratio, scale * (maze.style === "blocks" ? 0.36 : 0.24));
    strokePath(context, path, maze.cols, visible, centre);
  }

  /** @param {Spot} spot @param {string} colour @param {number} least Its smallest size, in CSS pixels. */
  function outline([a, b], colour, least) {
    const [from, to] = [centre(a), centre(b)];
    const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
    const half = Math.max(scale * (a === b ? 0.42 : 0.46), (least * ratio) / 2);
    context.strokeStyle = colour;
    context.lineWidth = Math.max(2.5 * ratio, scale * (a === b ? 0.09 : 0.18));
    context.beginPath();
    if (a === b) context.roundRect(middle.x - half, middle.y - half, 2 * half, 2 * half, half / 4);
    else if (from.x === to.x) context.rect(middle.x - half, middle.y, 2 * half, 0);
    else context.rect(middle.x, middle.y - half, 0, 2 * half);
    context.stroke();
  }

  const radius = markRadius(scale / ratio) * ratio;
  /** @param {number} cell @param {string} letter @param {string} colour @param {number} rounding */
  function mark(cell, letter, colour, rounding) {
    const at = centre(cell);
    context.fillStyle = colour;
    context.beginPath();
    context.roundRect(at.x - radius, at.y - radius, 2 * radius, 2 * radius, radius * rounding);
    context.fill();
    context.fillStyle = "#fff";
    if (radius >= 5 * ratio) context.fillText(letter, at.x, at.y + radius * 0.45);
  }
  context.font = `700 ${radius * 1.25}px system-ui, sans-serif`;
  context.textAlign = "center";
  for (const goal of maze.goals.filter((cell) => contains(visible, cell, maze.cols)).slice(0, MOST_MARKS)) {
    mark(goal, "G", palette.goal, 0.25);
  }
  if (maze.start !== null) mark(maze.start, "S", palette.start, 1);

  for (const spot of scene.faults?.slice(0, MOST_MARKS) ?? []) outline(spot, palette.fault, 10);
  if (scene.current !== undefined) outline([scene.current, scene.current], palette.fault, 8);
  if (typeof scene.cursor === "number") outline([scene.cursor, scene.cursor], palette.path, 12);
  context.globalAlpha = 0.5;
  if (scene.hover) outline(scene.hover, palette.path, 0);
}

/** @param {Box} box @param {number} cell @param {number} cols */
function contains({ x, y, width, height }, cell, cols) {
  if (cell < y * cols || cell >= (y + height) * cols) return false;
  const col = cell % cols;
  return col >= x && col < x + width;
}

/**
 * One line through the visible cells of a path, with a point only where it bends.
 * @param {CanvasRenderingContext2D} context
 * @param {ArrayLike<number>} path
 * @param {number} cols
 * @param {Box} visible
 * @param {(cell: number) => Point} centre
 */
function strokePath(context, path, cols, visible, centre) {
  context.beginPath();
  let wasInside = false;
  for (let at = 0; at < path.length; at++) {
    const cell = path[at];
    const inside = contains(visible, cell, cols);
    if (inside !== wasInside || (inside && path[at + 1] - cell !== cell - path[at - 1])) {
      const { x, y } = centre(cell);
      if (wasInside) context.lineTo(x, y);
      else context.moveTo(x, y);
    }
    wasInside = inside;
  }
  context.stroke();
}
