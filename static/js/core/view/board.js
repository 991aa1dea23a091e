// A Board is all that the page knows of a maze's geometry. These are the questions that any board can answer.
import { doc } from "../document.js";
import { SquareBoard } from "./square.js";

/** @type {WeakMap<Maze, Board>} A feature gives the other shapes their boards, before they are opened. */
export const boards = new WeakMap();

/** @param {Maze} [maze] @returns {Board} */
export function boardOf(maze = doc.maze) {
  if (!boards.has(maze)) boards.set(maze, new SquareBoard(maze));
  return /** @type {Board} */ (boards.get(maze));
}

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Point} a @param {Point} b @param {number} share @returns {Point} */
export const between = (a, b, share) => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });

/** How far along the line from `a` to `b` a point lies, in the board's units. @type {(a: Point, b: Point, point: Point) => number} */
export const along = (a, b, { x, y }) => ((x - a.x) * (b.x - a.x) + (y - a.y) * (b.y - a.y)) / distance(a, b);

/** @param {Side} side @param {Point} point */
export function distanceTo({ from, until }, point) {
  return distance(
    point,
    between(from, until, Math.max(0, Math.min(1, along(from, until, point) / distance(from, until)))),
  );
}

/** @template T @param {T[]} items @param {(item: T) => number} measure @returns {T | undefined} */
export const least = (items, measure) =>
  items.reduce(
    (/** @type {T | undefined} */ best, item) => (best === undefined || measure(item) < measure(best) ? item : best),
    undefined,
  );

/** @param {number} cell @param {Maze} [maze] */
export function place(cell, maze = doc.maze) {
  const board = boardOf(maze);
  return board
    .position(cell)
    .map((number, at) => `${board.words[at]} ${number}`)
    .join(", ");
}

/** @param {Maze} maze @param {number} cell */
export const isSolid = (maze, cell) => (maze.style === "blocks" && maze.cells[cell] !== 0) || maze.ground?.[cell] === 0;

/** @param {Maze} maze @param {Side} side */
export const isOpen = (maze, { beyond, owner, bit }) =>
  beyond !== null && !isSolid(maze, beyond) && (maze.style === "blocks" || !(maze.cells[owner] & bit));

/** The cosine of the angle between a step out of `cell` and a direction. @type {(cell: number, side: Side, way: Point) => number} */
export function alignment(cell, side, way) {
  const board = boardOf();
  const step = [
    board.centre(cell),
    side.beyond === null ? between(side.from, side.until, 0.5) : board.centre(side.beyond),
  ];
  return (
    ((step[1].x - step[0].x) * way.x + (step[1].y - step[0].y) * way.y) /
    distance(step[0], step[1]) /
    Math.hypot(way.x, way.y)
  );
}

const DIRECTIONS = ["up", "up right", "right", "down right", "down", "down left", "left", "up left"];

/** @param {number} cell @param {Side} side */
export function directionOf(cell, side) {
  const way = (/** @type {number} */ at) => ({ x: Math.sin((at * Math.PI) / 4), y: -Math.cos((at * Math.PI) / 4) });
  return least(DIRECTIONS, (name) => -alignment(cell, side, way(DIRECTIONS.indexOf(name))));
}
