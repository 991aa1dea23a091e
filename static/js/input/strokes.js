// Turns the points of one drag, measured in cells, into edits.
import { doc } from "../document.js";
import { cellAt, cellUnder, isWall, moveGoal, placeEnd, setWalls, spotUnder, wallBetween } from "./edits.js";

/** @typedef {{move: (point: Point) => void, release?: () => void}} Stroke */

const SAMPLE = 0.2; // A fast drag is replayed in steps this long, so that it leaves no gaps.
const CLICK_SLOP_PIXELS = 4;
const ON_A_LINE = 0.27;
// How far the pointer goes before a wall follows. Turning takes more, so that a wobble builds no cross walls.
const [STRAIGHT_ON, TURNING] = [0.45, 0.75];
const BRUSH_PIXELS = 4;

/**
 * @param {Point} origin
 * @param {(point: Point) => (Spot | null)[]} spotsAt The walls that the stroke meets by moving on to a point.
 * @param {boolean} [built] Whether it builds or erases; else the first wall that it meets decides.
 * @returns {Stroke}
 */
function trail(origin, spotsAt, built) {
  let last = origin;
  return {
    move(point) {
      const samples = Math.ceil(Math.hypot(point.x - last.x, point.y - last.y) / SAMPLE) || 1;
      const spots = Array.from({ length: samples }, (_, done) => {
        const share = (done + 1) / samples;
        return spotsAt({ x: last.x + (point.x - last.x) * share, y: last.y + (point.y - last.y) * share });
      })
        .flat()
        .filter((spot) => spot !== null);
      last = point;
      if (!spots.length) return;
      built ??= !isWall(spots[0]);
      setWalls(spots, built);
    },
  };
}

/**
 * Follows the pointer from cell to cell, never across a corner.
 * @param {Point} origin
 * @returns {(point: Point) => [from: number | null, to: number | null][]}
 */
function cellWalker(origin) {
  let [row, col] = [Math.floor(origin.y), Math.floor(origin.x)];
  return ({ x, y }) => {
    const moves = [];
    while (row !== Math.floor(y) || col !== Math.floor(x)) {
      const from = cellAt(doc.maze, row, col);
      if (col === Math.floor(x)) row += Math.sign(Math.floor(y) - row);
      else col += Math.sign(Math.floor(x) - col);
      moves.push(/** @type {[number | null, number | null]} */ ([from, cellAt(doc.maze, row, col)]));
    }
    return moves;
  };
}

/** @param {Point} origin @param {number} scale @returns {Stroke} */
function blockStroke(origin, scale) {
  const { maze, picture } = doc;
  const reach = picture?.terrain ? Math.floor(BRUSH_PIXELS / scale) : 0;
  const offsets = Array.from({ length: 2 * reach + 1 }, (_, at) => at - reach);
  /** @param {number | null} cell */
  const brush = (cell) =>
    cell === null
      ? []
      : offsets
          .flatMap((down) =>
            offsets.map((right) => cellAt(maze, Math.floor(cell / maze.cols) + down, (cell % maze.cols) + right)),
          )
          .map((each) => wallBetween(each, each));
  const first = cellUnder(maze, origin);
  const built = first === null ? undefined : !maze.cells[first];
  if (built !== undefined)
    setWalls(
      brush(first).filter((spot) => spot !== null),
      built,
    );
  const walk = cellWalker(origin);
  return trail(origin, (point) => walk(point).flatMap(([, cell]) => brush(cell)), built);
}

/** Runs from post to post along the grid lines. @param {Point} origin @param {Point} heading */
function lineStroke(origin, heading) {
  const { maze } = doc;
  // It begins at the post behind the pointer, to take in the wall that was pressed.
  /** @type {(at: number, way: number) => number} */
  const post = (at, way) => Math.round(at - way * 0.25);
  let [col, row] = [post(origin.x, heading.x), post(origin.y, heading.y)];
  return trail(origin, ({ x, y }) => {
    const right = Math.sign(x - col);
    const down = Math.sign(y - row);
    const sideways = Math.abs(x - col) - (right === heading.x ? STRAIGHT_ON : TURNING);
    const upright = Math.abs(y - row) - (down === heading.y ? STRAIGHT_ON : TURNING);
    if (Math.max(sideways, upright) < 0) return [];
    heading = sideways > upright ? { x: right, y: 0 } : { x: 0, y: down };
    const [top, left] = [row + Math.min(0, heading.y), col + Math.min(0, heading.x)];
    [col, row] = [col + heading.x, row + heading.y];
    const before = heading.x ? cellAt(maze, top - 1, left) : cellAt(maze, top, left - 1);
    return [wallBetween(before, cellAt(maze, top, left))];
  });
}

/** @param {Point} point Whether its cell has any wall, other than the border. */
function isWalledIn({ x, y }) {
  const [row, col] = [Math.floor(y), Math.floor(x)];
  return [
    [-1, 0],
    [1, 0],
    [0, -1],
    [0, 1],
  ]
    .map(([down, right]) => wallBetween(cellAt(doc.maze, row, col), cellAt(doc.maze, row + down, col + right)))
    .some((spot) => spot && isWall(spot));
}

/** A click, a line or a passage: which one shows only when the pointer moves. @param {Point} origin @param {number} scale @returns {Stroke} */
function thinStroke(origin, scale) {
  /** @type {Stroke | undefined} */
  let stroke;
  return {
    move(point) {
      const [right, down] = [point.x - origin.x, point.y - origin.y];
      if (!stroke && Math.hypot(right, down) > Math.max(0.35, CLICK_SLOP_PIXELS / scale)) {
        const sideways = Math.abs(right) > Math.abs(down);
        const across = sideways ? origin.y : origin.x;
        if (Math.abs(across - Math.round(across)) > ON_A_LINE && isWalledIn(origin)) {
          const walk = cellWalker(origin);
          stroke = trail(origin, (next) => walk(next).map(([from, to]) => wallBetween(from, to)), false);
        } else {
          stroke = lineStroke(origin, sideways ? { x: Math.sign(right), y: 0 } : { x: 0, y: Math.sign(down) });
        }
      }
      stroke?.move(point);
    },
    release() {
      const spot = spotUnder(doc.maze, origin);
      if (!stroke && spot) setWalls([spot], !isWall(spot));
    },
  };
}

/** @param {Point} origin @param {number} scale Pixels to a cell. */
export const wallStroke = (origin, scale) => (doc.maze.style === "blocks" ? blockStroke : thinStroke)(origin, scale);

/** Carries an end, which passes over blocks and other goals. @param {number} cell @param {boolean} isStart @returns {Stroke} */
export function carryEnd(cell, isStart) {
  return {
    move(point) {
      const { maze } = doc;
      const target = cellUnder(maze, point);
      if (target === null || (maze.style === "blocks" && maze.cells[target])) return;
      if (isStart) placeEnd.start(target);
      else if (!maze.goals.includes(target)) {
        moveGoal(cell, target);
        cell = target;
      }
    },
  };
}
