// What a game adds to the maze.
import { boardOf } from "../../core/view/board.js";
import { drawMark, markRadius, onScreen, strokeLine } from "../../core/view/renderer.js";

/** @param {CanvasRenderingContext2D} context @param {View} view @param {number[]} cells @param {Palette} palette */
export function drawHint(context, view, cells, palette) {
  const width = Math.max(2 * view.ratio, 0.25 * view.scale * boardOf().room);
  strokeLine(context, view, boardOf().route(cells, view), palette.fault, width);
}

/** Hides all but a few cells round a point. @param {CanvasRenderingContext2D} context @param {View} view @param {Point} point @param {Palette} palette */
export function drawFog(context, view, point, palette) {
  const { x, y } = onScreen(view, point);
  const fog = context.createRadialGradient(x, y, 2 * view.scale, x, y, 3.5 * view.scale);
  fog.addColorStop(0, `${palette.page}00`);
  fog.addColorStop(1, palette.page);
  context.fillStyle = fog;
  context.fillRect(0, 0, view.width, view.height);
}

/** @param {CanvasRenderingContext2D} context @param {View} view @param {import("./token.js").Token} token @param {Palette} palette */
export function drawToken(context, view, { point, confetti = [] }, palette) {
  const { scale, ratio } = view;
  drawMark(context, onScreen(view, point), markRadius(boardOf(), scale / ratio) * ratio, "", palette.token, 1);
  for (const [piece, flown] of confetti.entries()) {
    const { x, y } = onScreen(view, flown);
    context.fillStyle = [palette.token, palette.goal, palette.start, palette.path][piece % 4];
    context.fillRect(x, y, 7 * ratio, (4 + (piece % 5)) * ratio);
  }
}
