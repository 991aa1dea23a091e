// Pixels set one by one, for when a maze has too many cells in sight to draw each as a shape.
const MOST_PIXELS = 1_000_000;

const canvas = document.createElement("canvas");
let memory = new ArrayBuffer(0);

/** @typedef {{pixels: Int32Array, x: number, y: number, scale: number, width: number, height: number}} Bitmap */

/** @param {number[]} colour @param {number} [alpha] */
export const pixel = ([red, green, blue], alpha = 255) => (alpha << 24) | (blue << 16) | (green << 8) | red;

/** A square of `size` pixels round a point of the board. @type {(bitmap: Bitmap, x: number, y: number, size: number, colour: number) => void} */
export function dot(bitmap, x, y, size, colour) {
  const { pixels, scale, width, height } = bitmap;
  const left = (bitmap.x + x * scale - size / 2 + 0.5) | 0;
  const top = (bitmap.y + y * scale - size / 2 + 0.5) | 0;
  for (let line = Math.max(0, top); line < top + size && line < height; line++) {
    for (let at = Math.max(0, left); at < left + size && at < width; at++) pixels[line * width + at] = colour;
  }
}

/**
 * Has `paint` fill a bitmap of what is visible of `extent`, and puts that on the canvas.
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Box} extent
 * @param {(bitmap: Bitmap) => void} paint
 */
export function paintBitmap(context, view, extent, paint) {
  const [x0, x1] = [extent.x, extent.x + extent.width].map((x) => Math.round(view.x + x * view.scale));
  const [y0, y1] = [extent.y, extent.y + extent.height].map((y) => Math.round(view.y + y * view.scale));
  const [left, top] = [Math.max(0, x0), Math.max(0, y0)];
  const across = Math.max(1, Math.min(view.width, x1) - left);
  const down = Math.max(1, Math.min(view.height, y1) - top);
  const shrink = Math.max(1, Math.sqrt((across * down) / MOST_PIXELS));
  const [width, height] = [Math.ceil(across / shrink), Math.ceil(down / shrink)];
  if (canvas.width < width || canvas.height < height) {
    Object.assign(canvas, { width: Math.max(width, canvas.width), height: Math.max(height, canvas.height) });
  }
  if (memory.byteLength < 4 * width * height) memory = new ArrayBuffer(4 * width * height);
  const pixels = new Int32Array(memory, 0, width * height);
  paint({ pixels, x: (view.x - left) / shrink, y: (view.y - top) / shrink, scale: view.scale / shrink, width, height });
  const image = new ImageData(new Uint8ClampedArray(memory, 0, 4 * pixels.length), width);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  context.imageSmoothingEnabled = shrink > 1;
  context.drawImage(canvas, 0, 0, width, height, left, top, across, down);
}
