// From afar: each pixel looks up the cells under it, so the cost is the canvas's, whatever the maze's size.
import { channels, mix, tintColours, tinter } from "./palette.js";

const MOST_PIXELS = 1_000_000;
const INKS = 5; // From no wall in a pixel to nothing but wall.
const THIN_INK = [0, 1, 1, 2];

const canvas = document.createElement("canvas");
let image = new ImageData(1, 1);

/** @param {number[]} colour @param {number} [alpha] */
const pixel = ([red, green, blue], alpha = 255) => (alpha << 24) | (blue << 16) | (green << 8) | red;

/**
 * For each pixel along one axis: its row or column, and `bit` where it is the last pixel of that.
 * @param {number} length @param {number} origin @param {number} scale @param {number} count @param {number} bit
 */
function axis(length, origin, scale, count, bit) {
  const index = (/** @type {number} */ at) => Math.floor((at + 0.5 - origin) / scale);
  const cells = Int32Array.from({ length }, (_, at) => Math.max(0, Math.min(count - 1, index(at))));
  return { cells, edges: Uint8Array.from(cells, (_, at) => (index(at + 1) === index(at) ? 0 : bit)) };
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
  const { rows, cols, cells, style } = scene.maze;
  const [left, top] = [Math.max(0, Math.round(view.x)), Math.max(0, Math.round(view.y))];
  const across = Math.max(1, Math.min(view.width, Math.round(view.x + cols * view.scale)) - left);
  const down = Math.max(1, Math.min(view.height, Math.round(view.y + rows * view.scale)) - top);
  const shrink = Math.max(1, Math.sqrt((across * down) / MOST_PIXELS));
  const [width, height] = [Math.ceil(across / shrink), Math.ceil(down / shrink)];
  const [x, y, scale] = [(view.x - left) / shrink, (view.y - top) / shrink, view.scale / shrink];
  if (image.width !== width || image.height !== height) {
    image = new ImageData(width, height);
    Object.assign(canvas, { width, height });
  }
  const pixels = new Int32Array(image.data.buffer);

  const wall = channels(palette.wall);
  const shades = Int32Array.from(
    tintColours(palette).flatMap((colour) =>
      Array.from({ length: INKS }, (_, ink) => {
        const share = ink / (INKS - 1);
        // Too fine to make out, walls are drawn paler, so that the path stands out from them.
        return scene.backdrop ? pixel(wall, 255 * share) : pixel(mix(colour, wall, share * (scale < 2 ? 0.7 : 1)));
      }),
    ),
  );
  const tint = tinter(scene);
  const columns = axis(width, x, scale, cols, 1);
  const lines = axis(height, y, scale, rows, 2);
  const blocks = style === "blocks";
  for (let line = 0, at = 0; line < height; line++) {
    const first = lines.cells[line] * cols;
    const below = lines.cells[line] < rows - 1 ? cols : 0;
    const edge = blocks ? 1 : lines.edges[line];
    for (let column = 0; column < width; column++) {
      const cell = first + columns.cells[column];
      if (scale >= 2) {
        const ink = cells[cell] & (edge | columns.edges[column]) ? INKS - 1 : 0;
        pixels[at++] = shades[(tint ? tint(cell) * INKS : 0) + ink];
      } else {
        // A two by two sample sees a room, two doors and a post wherever it lands, which avoids moiré.
        const next = columns.cells[column] < cols - 1 ? cell + 1 : cell;
        const ink = blocks
          ? cells[cell] + cells[next] + cells[cell + below] + cells[next + below]
          : THIN_INK[cells[cell]] + THIN_INK[cells[next + below]];
        const shade = tint ? tint(cell) || tint(next + below) || tint(next) || tint(cell + below) : 0;
        pixels[at++] = shades[shade * INKS + ink];
      }
    }
  }

  const [colour, size] = [pixel(channels(pathColour)), Math.max(2, Math.ceil(scale * (blocks ? 1 : 0.5)))];
  for (let step = 0; step < path.length; step++) {
    const row = Math.floor(path[step] / cols);
    const py = y + (row + 0.5) * scale - size / 2;
    if (py < -scale - size || py > height + scale) continue;
    const px = x + (path[step] - row * cols + 0.5) * scale - size / 2;
    // The dot is stretched towards the next cell, to join the two.
    const move = step + 1 < path.length ? path[step + 1] - path[step] : 0;
    const dy = move === cols ? scale : move === -cols ? -scale : 0;
    const dx = dy ? 0 : Math.sign(move) * scale;
    const [x0, x1] = [
      Math.max(0, Math.round(px + Math.min(0, dx))),
      Math.min(width, Math.round(px + Math.max(0, dx)) + size),
    ];
    const [y0, y1] = [
      Math.max(0, Math.round(py + Math.min(0, dy))),
      Math.min(height, Math.round(py + Math.max(0, dy)) + size),
    ];
    for (let line = y0; line < y1; line++)
      for (let column = x0; column < x1; column++) pixels[line * width + column] = colour;
  }

  canvas.getContext("2d")?.putImageData(image, 0, 0);
  context.imageSmoothingEnabled = shrink > 1;
  context.drawImage(canvas, left, top, across, down);
  if (!scene.backdrop) {
    context.strokeStyle = palette.wall;
    context.strokeRect(
      Math.round(view.x) - 0.5,
      Math.round(view.y) - 0.5,
      Math.round(cols * view.scale) + 1,
      Math.round(rows * view.scale) + 1,
    );
  }
}
