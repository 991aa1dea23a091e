// What the pointer and the keyboard can do to a maze.
import { doc, edit } from "../document.js";
import { boardOf, distanceTo, least } from "../view/board.js";

/** The wall on one side of a cell. The outline has none, since it is fixed. @param {number} cell @param {Side} [side] @returns {Spot | null} */
export function wallOf(cell, side) {
  const beyond = side?.beyond ?? null;
  return beyond === null || [cell, beyond].some((each) => doc.maze.ground?.[each] === 0) ? null : [cell, beyond];
}

/** The wall or block that a click here would toggle. @param {Point} point @returns {Spot | null} */
export function wallAt(point) {
  const cell = boardOf().cellAt(point);
  if (cell === null) return null;
  if (doc.maze.style === "blocks") return [cell, cell];
  return wallOf(
    cell,
    least(boardOf().sides(cell), (side) => distanceTo(side, point)),
  );
}

/** Where a wall or a block is stored. @param {Spot} spot */
const slotOf = ([a, b]) =>
  (a === b
    ? null
    : boardOf()
        .sides(a)
        .find(({ beyond }) => beyond === b)) ?? { owner: a, bit: 1 };

/** @param {Spot} spot */
export function isWall(spot) {
  const { owner, bit } = slotOf(spot);
  return (doc.maze.cells[owner] & bit) !== 0;
}

/** @param {number} cell */
const isEnd = (cell) => cell === doc.maze.start || doc.maze.goals.includes(cell);

/** Builds or removes walls. No block is put on an end. @param {Spot[]} spots @param {boolean} built */
export function setWalls(spots, built) {
  /** @type {Map<number, number>} */
  const changes = new Map();
  for (const spot of spots.filter(([a, b]) => a !== b || !isEnd(a))) {
    const { owner, bit } = slotOf(spot);
    const value = changes.get(owner) ?? doc.maze.cells[owner];
    changes.set(owner, built ? value | bit : value & ~bit);
  }
  edit({ cells: [...changes] });
}

/** @param {Spot | null} spot */
export const toggle = (spot) => spot && setWalls([spot], !isWall(spot));

/** A cost of 0 cuts a cell out of the maze, unless an end is on it, and only plain floor brings it back. @param {number[]} cells @param {number} cost */
export const paint = (cells, cost) =>
  edit({
    ground: cells
      .filter((cell) => (cost ? cost === 1 || doc.maze.ground?.[cell] !== 0 : !isEnd(cell)))
      .map((cell) => [cell, cost]),
  });

/** An end makes floor of the cell that it is put on. @param {number} cell @returns {Parameters<typeof edit>[0]} */
const clearing = (cell) => ({
  cells: doc.maze.style === "blocks" ? [[cell, 0]] : [],
  ground: doc.maze.ground?.[cell] === 0 ? [[cell, 1]] : [],
});

/** @type {Record<string, (cell: number) => void>} */
export const placeEnd = {
  start: (cell) => edit({ ...clearing(cell), start: cell }),
  goal: (cell) => doc.maze.goals.includes(cell) || moveGoal(doc.maze.goals[0], cell),
  goals(cell) {
    const { goals } = doc.maze;
    edit({ ...clearing(cell), goals: goals.includes(cell) ? goals.filter((goal) => goal !== cell) : [...goals, cell] });
  },
};

/** @param {number | undefined} from @param {number} to */
export function moveGoal(from, to) {
  const goals = from === undefined ? [to] : doc.maze.goals.map((goal) => (goal === from ? to : goal));
  edit({ ...clearing(to), goals });
}
