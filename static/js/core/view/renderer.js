// Draws a scene on any board. The result depends on the arguments alone, and costs what is visible.
import { between } from "./board.js";
import { drawCosts, drawRulers } from "./details.js";

const MOST_MARKS = 2000;

/** The radius of the start's and the goals' marks, in CSS pixels. @param {Board} board @param {number} scale */
export const markRadius = (board, scale) => Math.max(scale * board.room * 0.68, scale < 8 ? 8 : 6);

/** @param {View} view @param {Point} point @returns {Point} */
export const onScreen = ({ x, y, scale }, point) => ({ x: x + point.x * scale, y: y + point.y * scale });

/** @param {CanvasRenderingContext2D} context @param {View} view @param {Board} board @param {Scene} scene @param {Palette} palette */
export function render(context, view, board, scene, palette) {
  const { maze, path = [] } = scene;
  const { scale, ratio } = view;
  const pathColour = scene.stale ? palette.stale : palette.path;
  context.clearRect(0, 0, view.width, view.height);
  context.save();

  const hasPath = board.draw(context, view, scene, palette, pathColour);
  const thickness = scale * board.room * (maze.style === "blocks" ? 0.72 : 0.48) * (scene.labels ? 0.4 : 1);
  if (!hasPath) strokeLine(context, view, board.route(path, view), pathColour, Math.max(2.5 * ratio, thickness));

  const radius = markRadius(board, scale / ratio) * ratio;
  /** @param {Point} centre @param {string} letter @param {string} colour @param {number} rounding */
  const mark = (centre, letter, colour, rounding) =>
    drawMark(context, onScreen(view, centre), radius, radius >= 5 * ratio ? letter : "", colour, rounding);
  /** @param {Point} point */
  function isInSight(point) {
    const at = onScreen(view, point);
    return at.x > -radius && at.y > -radius && at.x < view.width + radius && at.y < view.height + radius;
  }
  context.textAlign = "center";
  drawCosts(context, view, board, scene, palette);
  scene.drawUnderEnds?.(context, view, palette);
  if (maze.start !== null) mark(board.centre(maze.start), "S", palette.start, 1);
  for (const goal of maze.goals
    .map((cell) => board.centre(cell))
    .filter(isInSight)
    .slice(0, MOST_MARKS)) {
    if (maze.goals.length > 1 || maze.goals[0] !== maze.start) mark(goal, "G", palette.goal, 0.25);
  }
  scene.drawOverEnds?.(context, view, palette);

  /** A ring stands in for an outline that would be too small to see. @param {Spot} spot @param {string} colour @param {number} least */
  function outline([a, b], colour, least) {
    const [line, middle] = [new Path2D(), between(board.centre(a), board.centre(b), 0.5)];
    if (scale >= least * ratio) line.addPath(board.outline([a, b]));
    else line.arc(middle.x, middle.y, (least * ratio) / scale / 2, 0, 2 * Math.PI);
    strokeLine(context, view, line, colour, Math.max(2.5 * ratio, scale * (a === b ? 0.09 : 0.18)));
  }
  for (const spot of scene.faults?.slice(0, MOST_MARKS) ?? []) outline(spot, palette.fault, 10);
  if (scene.current !== undefined) outline([scene.current, scene.current], palette.fault, 8);
  if (typeof scene.cursor === "number") outline([scene.cursor, scene.cursor], palette.path, 12);
  context.globalAlpha = 0.5;
  if (scene.hover) outline(scene.hover, palette.path, 0);
  context.globalAlpha = 1;
  if (scene.rulers) drawRulers(context, view, board, palette);
  context.restore();
}

/** @type {(context: CanvasRenderingContext2D, at: Point, radius: number, letter: string, colour: string, rounding: number) => void} */
export function drawMark(context, { x, y }, radius, letter, colour, rounding) {
  context.fillStyle = colour;
  context.beginPath();
  context.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, radius * rounding);
  context.fill();
  Object.assign(context, {
    fillStyle: "#fff",
    textAlign: "center",
    font: `700 ${radius * 1.25}px system-ui, sans-serif`,
  });
  context.fillText(letter, x, y + radius * 0.45);
}

/**
 * @param {CanvasRenderingContext2D} context @param {View} view
 * @param {Path2D} line In the board's units. @param {string} colour @param {number} width In device pixels.
 */
export function strokeLine(context, { x, y, scale }, line, colour, width) {
  context.save();
  context.setTransform(scale, 0, 0, scale, x, y);
  Object.assign(context, { strokeStyle: colour, lineWidth: width / scale, lineCap: "round", lineJoin: "round" });
  context.stroke(line);
  context.restore();
}
