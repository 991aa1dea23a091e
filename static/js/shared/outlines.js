// Words and pictures as the outlines that Python makes mazes in.
import { contextOf, el } from "../core/dom.js";
import { python } from "../core/engine.js";
import { checkPixelsCanBeRead, onCanvas } from "./images.js";

const [TYPE_PIXELS, MOST_LINES, MOST_LETTERS] = [96, 4, 60];
const FONT = `bold ${TYPE_PIXELS}px sans-serif`;

/** @param {HTMLCanvasElement} canvas */
export function pixelsOf(canvas) {
  checkPixelsCanBeRead();
  const { width, height } = canvas;
  return { width, height, rgba: contextOf(canvas).getImageData(0, 0, width, height).data };
}

/** @param {ImageBitmap} image @param {number} side The most pixels that either side may have. */
export function shrunk(image, side) {
  const scale = Math.min(1, side / Math.max(image.width, image.height));
  return onCanvas(image, Math.ceil(image.width * scale), Math.ceil(image.height * scale));
}

/** Breaks at spaces, or between the signs of Chinese and Japanese. @param {string} text @param {number} count */
function inLines(text, count) {
  const pieces = text.match(/[\u3040-\u9fff]\s*|\S+\s*/g) ?? [];
  const each = Math.ceil(pieces.length / count);
  const lines = Array.from({ length: count }, (_, line) => pieces.slice(line * each, (line + 1) * each).join(""));
  return lines.map((line) => line.trim()).filter(Boolean);
}

/** @param {string[]} lines */
function drawn(lines) {
  const canvas = el("canvas");
  const pen = contextOf(canvas);
  pen.font = FONT;
  // The margin is for marks and tails that reach beyond their line.
  canvas.width = Math.max(...lines.map((line) => pen.measureText(line).width)) + 2 * TYPE_PIXELS;
  canvas.height = (1.3 * lines.length + 1.5) * TYPE_PIXELS;
  Object.assign(pen, { font: FONT, textAlign: "center" }); // A new size has reset the pen.
  for (const [number, line] of lines.entries())
    pen.fillText(line, canvas.width / 2, (1.3 * number + 1.6) * TYPE_PIXELS);
  return pixelsOf(canvas);
}

/** Python's font has the Latin letters. Any other script is drawn here, in ever more lines. @param {string} word */
export async function wordOutline(word) {
  if (word.length > MOST_LETTERS || (await python.call("making.can_spell", { text: word }))) return { word };
  return { word, drawings: Array.from({ length: MOST_LINES }, (_, more) => drawn(inLines(word, more + 1))) };
}
