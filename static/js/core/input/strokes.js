// Turns the points of one drag, in the board's units, into edits.
import { doc } from "../document.js";
import { along, between, boardOf, distance, distanceTo, isSolid, least } from "../view/board.js";
import { isWall, moveGoal, paint, placeEnd, setWalls, toggle, wallAt, wallOf } from "./edits.js";

const SAMPLE = 0.2; // A fast drag is replayed in steps this long, so that it leaves no gaps.
const CLICK_SLOP_PIXELS = 4;
const ON_A_LINE = 0.54; // As a share of the way from a wall to the middle of its cell.
// How far along a wall the pointer goes before the wall follows. Turning takes more, so that a wobble builds no cross walls.
const [STRAIGHT_ON, TURNING] = [0.45, 0.75];
const SAME_CORNER = 0.01;

/**
 * @template T
 * @param {Point} origin
 * @param {(point: Point) => (T | null)[]} meet What the stroke meets by moving on to a point.
 * @param {(met: T[]) => void} act
 * @returns {Stroke}
 */
function trail(origin, meet, act) {
  let last = origin;
  return {
    move(point) {
      const samples = Math.ceil(distance(last, point) / SAMPLE) || 1;
      const met = Array.from({ length: samples }, (_, done) => meet(between(last, point, (done + 1) / samples))).flat();
      last = point;
      act(met.filter((each) => each !== null));
    },
  };
}

/** Builds or erases as the first wall that it is given decides. */
function builder() {
  /** @type {boolean | undefined} */
  let built;
  return (/** @type {Spot[]} */ spots) => {
    if (!spots.length) return;
    built ??= !isWall(spots[0]);
    setWalls(spots, built);
  };
}

/**
 * Follows the pointer from cell to cell, never across a corner. Its first move, onto the board, comes from nowhere.
 * @returns {(point: Point) => [from: number | null, to: number][]}
 */
function cellWalker() {
  /** @type {number | null} */
  let cell = null;
  return (point) => {
    const [board, from] = [boardOf(), cell];
    const to = board.cellAt(point);
    cell = to;
    if (to === null || to === from) return [];
    /** @param {number | null} each */
    const around = (each) => (each === null ? [] : board.sides(each).map(({ beyond }) => beyond));
    if (around(from).includes(to)) return [[from, to]];
    const corner = around(from).find((each) => around(each).includes(to)) ?? null;
    return corner === null
      ? [[null, to]]
      : [
          [from, corner],
          [corner, to],
        ];
  };
}

/** @param {Point} origin @param {(cells: number[]) => void} act Given the cells that the stroke passes, from the first. */
function cellStroke(origin, act) {
  const walk = cellWalker();
  const stroke = trail(origin, (point) => walk(point).map(([, cell]) => cell), act);
  stroke.move(origin);
  return stroke;
}

/** @param {Point} origin @param {number} cost */
export const groundStroke = (origin, cost) => cellStroke(origin, (cells) => paint(cells, cost));

/** @param {Point} origin */
function blockStroke(origin) {
  const build = builder();
  return cellStroke(origin, (cells) => build(cells.map((cell) => [cell, cell])));
}

/** @typedef {{from: Point, until: Point, wall: Spot | null}} Line */

/** Every wall of the cells near a point, once in each direction. @param {Point} point @returns {(Line & Side)[]} */
function linesNear({ x, y }) {
  const board = boardOf();
  const around = Array.from({ length: 12 }, (_, at) => ((at + 0.5) * Math.PI) / 6);
  const cells = new Set(
    around.flatMap((angle) => board.cellAt({ x: x + 0.3 * Math.cos(angle), y: y + 0.3 * Math.sin(angle) }) ?? []),
  );
  const lines = [...cells].flatMap((cell) => board.sides(cell).map((side) => ({ ...side, wall: wallOf(cell, side) })));
  return [...lines, ...lines.map((line) => ({ ...line, from: line.until, until: line.from }))];
}

/** @param {Line} line @param {Point} from @param {Point} to The cosine of the angle between the line and this move. */
const agreement = (line, from, to) =>
  (along(from, to, line.until) - along(from, to, line.from)) / distance(line.from, line.until);

/** Runs from post to post along the walls. @param {Point} origin @param {Line} first The wall that was pressed. */
function lineStroke(origin, first) {
  // It begins at the post behind the pointer, to take in that wall, unless little of the wall is left.
  const isPast = along(first.from, first.until, origin) > 0.75 * distance(first.from, first.until);
  let [post, last] = [isPast ? first.until : first.from, first];
  const linesFrom = () => linesNear(post).filter(({ from }) => distance(from, post) < SAME_CORNER);
  let choices = linesFrom();
  /** @param {Point} point */
  function meet(point) {
    /** @param {Line} line */
    const shortfall = (line) =>
      (agreement(line, last.from, last.until) > 0.4 ? STRAIGHT_ON : TURNING) -
      along(post, line.until, point) / distance(post, line.until);
    const next = least(choices, shortfall);
    if (!next || shortfall(next) > 0) return [];
    [post, last] = [next.until, next];
    choices = linesFrom();
    return [next.wall];
  }
  return trail(origin, meet, builder());
}

/** @param {Point} origin */
function carvingStroke(origin) {
  const walk = cellWalker();
  walk(origin);
  /** @param {Point} point @returns {(Spot | null)[]} */
  const meet = (point) => walk(point).map(([from, to]) => (from === null ? null : [from, to]));
  return trail(origin, meet, (spots) => setWalls(spots, false));
}

/** A click, a line or a passage: which one shows only when the pointer moves. @param {Point} origin @param {number} scale @returns {Stroke} */
function thinStroke(origin, scale) {
  /** @type {Stroke | undefined} */
  let stroke;
  return {
    move(point) {
      const { room } = boardOf();
      if (!stroke && distance(origin, point) > Math.max(0.7 * room, CLICK_SLOP_PIXELS / scale)) {
        const followed = linesNear(origin).filter((line) => agreement(line, origin, point) > 0.7);
        const line = least(followed, (each) => distanceTo(each, origin));
        stroke = line && distanceTo(line, origin) < ON_A_LINE * room ? lineStroke(origin, line) : carvingStroke(origin);
      }
      stroke?.move(point);
    },
    release: () => stroke || toggle(wallAt(origin)),
  };
}

/** @param {Point} origin @param {number} scale Pixels to a unit. */
export const wallStroke = (origin, scale) =>
  doc.maze.style === "blocks" ? blockStroke(origin) : thinStroke(origin, scale);

/** Carries an end, which passes over blocks and other goals. @param {number} cell @param {boolean} isStart @returns {Stroke} */
export function carryEnd(cell, isStart) {
  return {
    move(point) {
      const target = boardOf().cellAt(point);
      if (target === null || isSolid(doc.maze, target)) return;
      if (isStart) placeEnd.start(target);
      else if (!doc.maze.goals.includes(target)) {
        moveGoal(cell, target);
        cell = target;
      }
    },
  };
}
