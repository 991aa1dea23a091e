// A square maze close up: floors and walls as rectangles on whole device pixels, so that they are sharp at any ratio.
import { OUTSIDE, tintColours, tinter, wallWidth } from "./palette.js";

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
export function drawNear(context, view, scene, palette, visible) {
  const { x, y, scale, ratio } = view;
  const { rows, cols, cells, style, ground } = scene.maze;
  const [left, top, right, bottom] = [visible.x, visible.y, visible.x + visible.width, visible.y + visible.height];

  /** @type {(col: number, row: number, endCol: number, endRow: number, grow?: number) => void} */
  function fill(col, row, endCol, endRow, grow = 0) {
    const [x0, y0] = [Math.round(x + col * scale), Math.round(y + row * scale)];
    const [x1, y1] = [Math.round(x + endCol * scale), Math.round(y + endRow * scale)];
    context.fillRect(x0 - (grow >> 1), y0 - (grow >> 1), x1 - x0 + grow, y1 - y0 + grow);
  }

  /** @param {(cell: number) => number} shadeOf @param {string[]} colours */
  function fillCells(shadeOf, colours) {
    for (let row = top; row < bottom; row++) {
      /** @type {Parameters<typeof runs>[3]} */
      const paint = (start, end, value) => {
        context.fillStyle = colours[value];
        fill(start, row, end, row + 1);
      };
      runs(left, right, (col) => shadeOf(row * cols + col), paint);
    }
  }

  context.fillStyle = palette.floor;
  fill(left, top, right, bottom);
  const tint = tinter(scene);
  const colours = tintColours(palette).map((colour) => `rgb(${colour})`);
  if (tint) fillCells(tint, colours);
  if (scale >= 12 * ratio) {
    context.fillStyle = palette.grid;
    for (let row = top; row < bottom; row++) fill(left, row, right, row, 1);
    for (let col = left; col < right; col++) fill(col, top, col, bottom, 1);
  }
  if (style === "blocks") fillCells((cell) => (tint?.(cell) === OUTSIDE ? 0 : cells[cell]), ["", palette.wall]);

  /** @param {number} row @param {number} col */
  const isInside = (row, col) => row >= 0 && row < rows && col >= 0 && col < cols && ground?.[row * cols + col] !== 0;
  /** The outline of the maze is always wall. @type {(row: number, col: number, down: number, bit: number) => number} */
  function wallAfter(row, col, down, bit) {
    const inside = isInside(row, col);
    if (inside !== isInside(row + down, col + 1 - down)) return 1;
    return inside && style === "walls" && cells[row * cols + col] & bit ? 1 : 0;
  }
  context.fillStyle = palette.wall;
  const width = style === "blocks" ? Math.round(ratio) : wallWidth(view);
  for (let row = top; row <= bottom; row++) {
    runs(
      left,
      right,
      (col) => wallAfter(row - 1, col, 1, 2),
      (a, b) => fill(a, row, b, row, width),
    );
  }
  for (let col = left; col <= right; col++) {
    runs(
      top,
      bottom,
      (row) => wallAfter(row, col - 1, 0, 1),
      (a, b) => fill(col, a, col, b, width),
    );
  }
}
