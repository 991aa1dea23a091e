// What a game adds to the maze.
import { boardOf, distance, least } from "../../core/view/board.js";
import { drawMark, markRadius, onScreen, strokeLine } from "../../core/view/renderer.js";

/** @param {CanvasRenderingContext2D} context @param {View} view @param {number[]} cells @param {Palette} palette */
export function drawHint(context, view, cells, palette) {
  const width = Math.max(2 * view.ratio, 0.25 * view.scale * boardOf().room);
  strokeLine(context, view, boardOf().route(cells, view), palette.fault, width);
}

/**
 * While no goal is in sight, a pointer at the edge shows where the nearest lies.
 * @param {CanvasRenderingContext2D} context @param {View} view @param {Point} from @param {number[]} goals @param {Palette} palette
 */
export function drawCompass(context, view, from, goals, palette) {
  const [radius, inset] = [11 * view.ratio, 28 * view.ratio];
  const points = goals.map((goal) => onScreen(view, boardOf().centre(goal)));
  if (points.some(({ x, y }) => x >= 0 && y >= 0 && x <= view.width && y <= view.height)) return;
  const goal = /** @type {Point} */ (least(points, (point) => distance(point, onScreen(view, from))));
  const [right, down] = [goal.x - view.width / 2, goal.y - view.height / 2];
  const share = Math.min((view.width / 2 - inset) / Math.abs(right), (view.height / 2 - inset) / Math.abs(down));
  const at = { x: view.width / 2 + right * share, y: view.height / 2 + down * share };
  context.save();
  context.translate(at.x, at.y);
  context.rotate(Math.atan2(down, right));
  context.scale(radius, radius);
  context.fillStyle = palette.goal;
  context.fill(new Path2D("M0.5 -0.86L2.2 0L0.5 0.86z"));
  context.restore();
  drawMark(context, at, radius, "G", palette.goal, 1);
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
