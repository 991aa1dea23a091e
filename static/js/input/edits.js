// What the pointer and the keyboard can do to a maze.
import { doc, edit } from "../document.js";

/** @param {Maze} maze @param {number} row @param {number} col @returns {number | null} */
export const cellAt = (maze, row, col) =>
  row >= 0 && row < maze.rows && col >= 0 && col < maze.cols ? row * maze.cols + col : null;

/** @param {Maze} maze @param {Point} point */
export const cellUnder = (maze, { x, y }) => cellAt(maze, Math.floor(y), Math.floor(x));

/** @param {number | null} a @param {number | null} b @returns {Spot | null} None on the border, which is fixed. */
export const wallBetween = (a, b) => (a === null || b === null ? null : [Math.min(a, b), Math.max(a, b)]);

/** The wall or block that a click here would toggle. @param {Maze} maze @param {Point} point */
export function spotUnder(maze, point) {
  const cell = cellUnder(maze, point);
  if (maze.style === "blocks") return wallBetween(cell, cell);
  const [row, col] = [Math.floor(point.y), Math.floor(point.x)];
  const [down, right] = [point.y - row - 0.5, point.x - col - 0.5];
  const sideways = Math.abs(right) >= Math.abs(down);
  const beyond = sideways ? cellAt(maze, row, col + (right < 0 ? -1 : 1)) : cellAt(maze, row + Math.sign(down), col);
  return wallBetween(cell, beyond);
}

/** @param {Spot} spot The bit that its first cell keeps it in. */
const bitOf = ([a, b]) => (b - a === doc.maze.cols ? 2 : 1);

/** @param {Spot} spot */
export const isWall = (spot) => (doc.maze.cells[spot[0]] & bitOf(spot)) !== 0;

/** Builds or removes walls. No block is put on an end. @param {Spot[]} spots @param {boolean} built */
export function setWalls(spots, built) {
  const { cells, start, goals } = doc.maze;
  const ends = new Set([start, ...goals]);
  /** @type {Map<number, number>} */
  const changes = new Map();
  for (const spot of spots) {
    const [cell] = spot;
    const value = changes.get(cell) ?? cells[cell];
    if (cell !== spot[1] || !ends.has(cell)) changes.set(cell, built ? value | bitOf(spot) : value & ~bitOf(spot));
  }
  edit({ cells: [...changes] });
}

/** @param {number} cell @returns {[number, number][]} An end clears the block that it is put on. */
const clearing = (cell) => (doc.maze.style === "blocks" ? [[cell, 0]] : []);

/** @type {Record<string, (cell: number) => void>} */
export const placeEnd = {
  start: (cell) => edit({ cells: clearing(cell), start: cell }),
  goal: (cell) => doc.maze.goals.includes(cell) || moveGoal(doc.maze.goals[0], cell),
  goals(cell) {
    const { goals } = doc.maze;
    const toggled = goals.includes(cell) ? goals.filter((goal) => goal !== cell) : [...goals, cell];
    edit({ cells: clearing(cell), goals: toggled });
  },
};

/** @param {number | undefined} from @param {number} to */
export function moveGoal(from, to) {
  const goals = from === undefined ? [to] : doc.maze.goals.map((goal) => (goal === from ? to : goal));
  edit({ cells: clearing(to), goals });
}
