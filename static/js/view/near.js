// Close up: floors and walls as rectangles on whole device pixels, so that they are sharp at any ratio.
import { STATES, tintColours, tinter } from "./palette.js";

/**
 * Reports each run of equal values, other than 0, from `from` up to `to`.
 * @param {number} from
 * @param {number} to
 * @param {(at: number) => number} valueAt
 * @param {(start: number, end: number, value: number) => void} report
 */
function runs(from, to, valueAt, report) {
  for (let start = from, end = from; start < to; start = end) {
    const value = valueAt(start);
    while (++end < to && valueAt(end) === value);
    if (value) report(start, end, value);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Scene} scene
 * @param {Palette} palette
 * @param {Box} visible
 */
export function drawNear(context, { x, y, scale, ratio }, scene, palette, visible) {
  const { rows, cols, cells, style } = scene.maze;
  const [left, top, right, bottom] = [visible.x, visible.y, visible.x + visible.width, visible.y + visible.height];

  /** @type {(col: number, row: number, endCol: number, endRow: number, grow?: number) => void} */
  function fill(col, row, endCol, endRow, grow = 0) {
    const [x0, y0] = [Math.round(x + col * scale), Math.round(y + row * scale)];
    const [x1, y1] = [Math.round(x + endCol * scale), Math.round(y + endRow * scale)];
    context.fillRect(x0 - (grow >> 1), y0 - (grow >> 1), x1 - x0 + grow, y1 - y0 + grow);
  }

  context.fillStyle = palette.floor;
  if (!scene.backdrop) fill(left, top, right, bottom);

  const tint = tinter(scene);
  const colours = tintColours(palette).map((colour) => `rgb(${colour})`);
  for (let row = top; tint && row < bottom; row++) {
    runs(
      left,
      right,
      (col) => tint(row * cols + col),
      (start, end, value) => {
        context.fillStyle = colours[value];
        fill(start, row, end, row + 1);
      },
    );
  }

  if (scale >= 12 * ratio && !scene.backdrop) {
    context.fillStyle = palette.grid;
    for (let row = top; row < bottom; row++) fill(left, row, right, row, 1);
    for (let col = left; col < right; col++) fill(col, top, col, bottom, 1);
    if (scene.states) drawSymbols(context, { x, y, scale }, scene.states, cols, visible, palette.quiet);
  }

  context.fillStyle = palette.wall;
  const thickness = Math.max(1, Math.round(style === "blocks" ? ratio : Math.min(scale * 0.12, 7 * ratio)));
  for (let row = top; row < bottom; row++) {
    if (style === "blocks") {
      runs(
        left,
        right,
        (col) => cells[row * cols + col],
        (start, end) => fill(start, row, end, row + 1),
      );
    } else {
      runs(
        left,
        right,
        (col) => cells[row * cols + col] & 2,
        (a, b) => fill(a, row + 1, b, row + 1, thickness),
      );
    }
  }
  for (let col = left; style === "walls" && col < right; col++) {
    runs(
      top,
      bottom,
      (row) => cells[row * cols + col] & 1,
      (a, b) => fill(col + 1, a, col + 1, b, thickness),
    );
  }
  for (const row of [0, rows]) if (row >= top && row <= bottom) fill(left, row, right, row, thickness);
  for (const col of [0, cols]) if (col >= left && col <= right) fill(col, top, col, bottom, thickness);
}

/**
 * A ring on the frontier and a cross on rejected cells, for those who cannot go by colour.
 * @param {CanvasRenderingContext2D} context
 * @param {Point & {scale: number}} view
 * @param {Uint8Array} states
 * @param {number} cols
 * @param {Box} visible
 * @param {string} colour
 */
function drawSymbols(context, { x, y, scale }, states, cols, visible, colour) {
  const size = scale * 0.13;
  context.strokeStyle = colour;
  context.lineWidth = Math.max(1, scale / 24);
  context.beginPath();
  for (let row = visible.y; row < visible.y + visible.height; row++) {
    for (let col = visible.x; col < visible.x + visible.width; col++) {
      const [state, cx, cy] = [states[row * cols + col], x + (col + 0.5) * scale, y + (row + 0.5) * scale];
      if (state === STATES.frontier) {
        context.moveTo(cx + size, cy);
        context.arc(cx, cy, size, 0, 2 * Math.PI);
      } else if (state === STATES.rejected) {
        for (const slope of [size, -size]) {
          context.moveTo(cx - size, cy - slope);
          context.lineTo(cx + size, cy + slope);
        }
      }
    }
  }
  context.stroke();
}
