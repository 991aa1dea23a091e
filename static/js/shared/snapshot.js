// A maze on a canvas of its own, in the colours of paper.
import { $, contextOf, el } from "../core/dom.js";
import { boardOf } from "../core/view/board.js";
import { paletteOf } from "../core/view/palette.js";
import { render } from "../core/view/renderer.js";

/** Paper does not turn dark with the page. */
export const paperPalette = () => paletteOf($("waiting"));

/** @param {Scene} scene @param {number} side The longer side, in pixels. @param {number} margin In pixels. */
export function snapshot(scene, side, margin) {
  const board = boardOf(scene.maze);
  const { extent } = board;
  const scale = (side - 2 * margin) / Math.max(extent.width, extent.height);
  const [width, height] = [extent.width, extent.height].map((length) => Math.ceil(length * scale + 2 * margin));
  const [x, y] = [margin - extent.x * scale, margin - extent.y * scale];
  const canvas = el("canvas", { width, height });
  const view = { x, y, scale, width, height, ratio: Math.max(0.5, side / 900) };
  render(contextOf(canvas), view, board, scene, paperPalette());
  return canvas;
}
