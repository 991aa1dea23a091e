// Reads a decoded picture's pixels, in tiles: iOS refuses a canvas of more than 16 million.
const TILE = 2048;

/**
 * @param {ImageBitmap} bitmap It is closed afterwards, to free its memory before Python needs it.
 * @returns {Uint8Array} Red, green, blue and alpha, row by row.
 */
export function pixelsOf(bitmap) {
  const { width, height } = bitmap;
  const rgba = new Uint8Array(4 * width * height);
  const canvas = new OffscreenCanvas(Math.min(TILE, width), Math.min(TILE, height));
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  context.globalCompositeOperation = "copy";
  for (let top = 0; top < height; top += TILE) {
    for (let left = 0; left < width; left += TILE) {
      const [across, down] = [Math.min(TILE, width - left), Math.min(TILE, height - top)];
      context.drawImage(bitmap, -left, -top);
      const { data } = context.getImageData(0, 0, across, down);
      for (let row = 0; row < down; row++) {
        rgba.set(data.subarray(4 * row * across, 4 * (row + 1) * across), 4 * ((top + row) * width + left));
      }
    }
  }
  bitmap.close();
  return rgba;
}
