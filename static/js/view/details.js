// What is written on and beside the cells, once there is room: costs, a search's figures and arrows, and the rulers.
import { STATES } from "./palette.js";

const SMALLEST_SYMBOL_CELL = 12;
const LONGEST_STEP = 1.9;
const SMALLEST_COST_CELL = 20;
const [SMALLEST_LABEL_CELL, SMALLEST_SUM_CELL] = [22, 32];

/** @param {CanvasRenderingContext2D} context @param {View} view @param {Board} board @param {Scene} scene @param {Palette} palette */
export function drawDetails(context, view, board, { maze, states, labels, parentOf }, palette) {
  const side = 2 * board.room * view.scale;
  const pixels = side / view.ratio;
  if (pixels < SMALLEST_SYMBOL_CELL || !(states || maze.ground)) return;
  const size = side * 0.13;
  Object.assign(context, { strokeStyle: palette.quiet, lineWidth: Math.max(1, side / 24), fillStyle: palette.text });
  context.font = `${Math.max(10 * view.ratio, Math.min(side * 0.3, 15 * view.ratio))}px system-ui, sans-serif`;
  /** With a rim, so that it can be read on the path. @type {(text: string, x: number, y: number) => void} */
  function write(text, x, y) {
    context.save();
    Object.assign(context, { strokeStyle: palette.floor, lineWidth: 3 * view.ratio, lineJoin: "round" });
    context.strokeText(text, x, y, side * 0.8);
    context.fillText(text, x, y, side * 0.8);
    context.restore();
  }
  context.beginPath();
  for (const cell of board.cellsIn(view)) {
    const centre = board.centre(cell);
    const [x, y] = [view.x + centre.x * view.scale, view.y + centre.y * view.scale];
    const figures = pixels >= SMALLEST_LABEL_CELL && labels?.(cell);
    const parent = parentOf?.(cell);
    if (parent !== undefined) {
      const to = board.centre(parent);
      const heading = Math.atan2(to.y - centre.y, to.x - centre.x);
      // A parent that is no neighbour was jumped from.
      if (Math.hypot(to.y - centre.y, to.x - centre.x) > LONGEST_STEP) {
        context.moveTo(x + side * 0.47 * Math.cos(heading), y + side * 0.47 * Math.sin(heading));
        context.lineTo(view.x + to.x * view.scale, view.y + to.y * view.scale);
      }
      for (const [at, [turn, reach]] of [
        [0.32, 0.36],
        [0, 0.47],
        [-0.32, 0.36],
      ].entries()) {
        context[at ? "lineTo" : "moveTo"](
          x + side * reach * Math.cos(heading + turn),
          y + side * reach * Math.sin(heading + turn),
        );
      }
    }
    if (figures && pixels < SMALLEST_SUM_CELL) write(figures[0], x, y + 4 * view.ratio);
    else if (figures) {
      write(figures[0], x, y + side * 0.02);
      context.save();
      context.font = `${Math.min(side * 0.23, 12 * view.ratio)}px system-ui, sans-serif`;
      write(figures[1] ?? "", x, y + side * 0.27);
      context.restore();
    } else if (maze.ground && maze.ground[cell] > 1 && pixels >= SMALLEST_COST_CELL) {
      context.fillText(String(maze.ground[cell]), x, y + Math.min(side * 0.11, 5 * view.ratio));
    } else if (states?.[cell] === STATES.frontier) {
      // A ring on the frontier and a cross on rejected cells, for those who cannot go by colour.
      context.moveTo(x + size, y);
      context.arc(x, y, size, 0, 2 * Math.PI);
    } else if (states?.[cell] === STATES.rejected) {
      for (const slope of [size, -size]) {
        context.moveTo(x - size, y - slope);
        context.lineTo(x + size, y + slope);
      }
    }
  }
  context.stroke();
}

/**
 * Numbers along the top and the left of the maze, or of the canvas once the maze has moved past it.
 * @param {CanvasRenderingContext2D} context @param {View} view @param {Board} board @param {Palette} palette
 */
export function drawRulers(context, view, { rulers, extent }, palette) {
  const { scale, ratio } = view;
  Object.assign(context, {
    fillStyle: palette.quiet,
    strokeStyle: palette.page,
    lineWidth: 4 * ratio,
    lineJoin: "round",
  });
  Object.assign(context, { font: `${10 * ratio}px system-ui, sans-serif`, textBaseline: "middle" });
  for (const axis of /** @type {const} */ (["x", "y"])) {
    const ruler = rulers[axis];
    if (!ruler) continue;
    const digits = String(ruler.count - 1).length;
    const room = (axis === "x" ? 10 + 7 * digits : 18) * ratio;
    const power = 10 ** Math.max(0, Math.floor(Math.log10(room / ruler.pitch / scale)));
    const every = power * ([1, 2, 5].find((times) => times * power * ruler.pitch * scale >= room) ?? 10);
    const [left, top] = [view.x + extent.x * scale - 5 * ratio, view.y + extent.y * scale - 10 * ratio];
    context.textAlign = axis === "x" ? "center" : "right";
    const first = Math.max(0, Math.floor(-view[axis] / scale / ruler.pitch / every) * every);
    for (let number = first; number < ruler.count; number += every) {
      const at = view[axis] + (ruler.first + number * ruler.pitch) * scale;
      if (at > (axis === "x" ? view.width : view.height)) break;
      const [x, y] = axis === "x" ? [at, Math.max(top, 8 * ratio)] : [Math.max(left, (1 + 6.2 * digits) * ratio), at];
      context.strokeText(String(number), x, y);
      context.fillText(String(number), x, y);
    }
  }
}
