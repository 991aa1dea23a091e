// A square maze from afar: each pixel looks up the cells under it, so the cost is the canvas's, whatever the maze's size.
import { dot, paintBitmap, pixel } from "./bitmap.js";
import { channels, mix, OUTSIDE, tintColours, tinter } from "./palette.js";

const SMALLEST_EXACT_CELL = 2;
const INKS = 5; // From no wall in a pixel to nothing but wall.
const THIN_INK = [0, 1, 1, 2];

/**
 * For each pixel along one axis: its row or column, and `bit` where it is the last pixel of that.
 * @param {number} length @param {number} origin @param {number} scale @param {number} count @param {number} bit
 */
function axis(length, origin, scale, count, bit) {
  const index = (/** @type {number} */ at) => Math.floor((at + 0.5 - origin) / scale);
  const cells = Int32Array.from({ length }, (_, at) => Math.max(0, Math.min(count - 1, index(at))));
  return { cells, edges: Uint8Array.from(cells, (_, at) => (index(at + 1) === index(at) ? 0 : bit)) };
}

/** A colour for each tint and each amount of ink. @param {Palette} palette @param {number} strength */
function shadesOf(palette, strength) {
  const wall = channels(palette.wall);
  const shares = Array.from({ length: INKS }, (_, ink) => ink / (INKS - 1));
  return Int32Array.from(
    tintColours(palette).flatMap((colour, tint) =>
      shares.map((share) => pixel(mix(colour, wall, tint === OUTSIDE ? 0 : share * strength))),
    ),
  );
}

/** @param {import("./bitmap.js").Bitmap} bitmap @param {Scene} scene @param {Int32Array} shades */
function paintCells({ pixels, x, y, scale, width, height }, scene, shades) {
  const { rows, cols, cells, style } = scene.maze;
  const tint = tinter(scene);
  const { cells: columns, edges } = axis(width, x, scale, cols, 1);
  const lines = axis(height, y, scale, rows, 2);
  const blocks = style === "blocks";

  /** @param {number} at @param {number} first @param {number} edge */
  function exactLine(at, first, edge) {
    for (let column = 0; column < width; column++) {
      const cell = first + columns[column];
      const ink = cells[cell] & (edge | edges[column]) ? INKS - 1 : 0;
      pixels[at + column] = shades[(tint ? tint(cell) * INKS : 0) + ink];
    }
  }

  // A two by two sample sees a room, two doors and a post wherever it lands, which avoids moiré.
  /** @param {number} at @param {number} first @param {number} below */
  function sampledLine(at, first, below) {
    for (let column = 0; column < width; column++) {
      const cell = first + columns[column];
      const next = columns[column] < cols - 1 ? cell + 1 : cell;
      const ink = blocks
        ? cells[cell] + cells[next] + cells[cell + below] + cells[next + below]
        : THIN_INK[cells[cell]] + THIN_INK[cells[next + below]];
      const shade = tint ? tint(cell) || tint(next + below) || tint(next) || tint(cell + below) : 0;
      pixels[at + column] = shades[shade * INKS + ink];
    }
  }

  for (const [line, row] of lines.cells.entries()) {
    if (scale >= SMALLEST_EXACT_CELL) exactLine(line * width, row * cols, blocks ? 1 : lines.edges[line]);
    else sampledLine(line * width, row * cols, row < rows - 1 ? cols : 0);
  }
}

/** @param {import("./bitmap.js").Bitmap} bitmap @param {ArrayLike<number>} path @param {number} cols @param {number} colour */
function paintPath(bitmap, path, cols, colour) {
  const { y, scale, height } = bitmap;
  const size = Math.max(2, Math.ceil(scale / 2));
  // Just enough dots to touch: one for several cells when they are tiny, and two for each when they are not.
  const stride = Math.max(1, Math.floor(size / scale));
  const [first, last] = [(-y / scale - 2) * cols, ((height - y) / scale + 2) * cols];
  for (let step = 0; step < path.length; step += stride) {
    const cell = path[step];
    if (cell < first || cell > last) continue;
    const row = (cell / cols) | 0;
    dot(bitmap, cell - row * cols + 0.5, row + 0.5, size, colour);
    if (scale <= size || !step) continue;
    const before = (path[step - 1] / cols) | 0;
    dot(bitmap, (cell + path[step - 1] - (row + before) * cols + 1) / 2, (row + before + 1) / 2, size, colour);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Scene} scene
 * @param {Palette} palette
 * @param {ArrayLike<number>} path One that is too long to stroke as a line.
 * @param {string} pathColour
 */
export function drawFar(context, view, scene, palette, path, pathColour) {
  const { rows, cols, ground } = scene.maze;
  paintBitmap(context, view, { x: 0, y: 0, width: cols, height: rows }, (bitmap) => {
    // Walls too fine to make out are drawn paler, so that the path stands out from them.
    const strength = bitmap.scale < SMALLEST_EXACT_CELL ? 0.6 : 1;
    paintCells(bitmap, scene, shadesOf(palette, strength));
    paintPath(bitmap, path, cols, pixel(channels(pathColour)));
  });
  const [x0, y0, x1, y1] = [view.x, view.y, view.x + cols * view.scale, view.y + rows * view.scale].map(Math.round);
  context.strokeStyle = palette.wall;
  if (!ground) context.strokeRect(x0 - 0.5, y0 - 0.5, x1 - x0 + 1, y1 - y0 + 1);
}
