// The open document and its undo history. Every change goes through here.
import { notify } from "./state.js";

const HISTORY_BYTES = 256e6;
const BYTES_A_CHANGE = 40;

/** @typedef {Pick<Maze, "start" | "goals" | "ground" | "diagonal">} Fields */
/** @typedef {{cells: Map<number, number>, fields: Fields, about: Partial<Doc>}} Edit */
/** @typedef {{doc: Doc} | Edit} Step It holds what the document is not: applying it swaps the two, so undo and redo are one act. */

/** Until the first document arrives, one that is never shown. */
export let doc = completed({ id: "", name: "" });
/** Goes up with every change, so that a result can tell whether it still holds. */
export let revision = 0;

/** @type {Step[]} */
const past = [];
/** @type {Step[]} */
const future = [];
/** @type {Edit | null} The stroke in progress. */
let stroke = null;

export function newId() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** What stands in where there is none. @returns {Maze} */
export function noMaze() {
  const cells = new Uint8Array(1);
  return {
    shape: "square",
    style: "walls",
    rows: 1,
    cols: 1,
    cells,
    ground: null,
    diagonal: false,
    start: null,
    goals: [],
  };
}

/** Fills in what a new document may leave out. @param {NewDoc} given @returns {Doc} */
export function completed(given) {
  return Object.assign(given, { id: given.id ?? newId(), kind: given.kind ?? "maze", maze: given.maze ?? noMaze() });
}

export const isOpen = () => doc.id !== "";
export const isSettled = () => isOpen() && !stroke;
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;

function changed() {
  revision++;
  notify();
}

/** @param {Step} step */
function bytesOf(step) {
  if ("doc" in step) {
    // The maze, and the file of each part that has one.
    const files = Object.values(step.doc).map((part) => Object(part).file?.size ?? 0);
    return files.reduce((sum, size) => sum + size, 2 * step.doc.maze.cells.length);
  }
  return BYTES_A_CHANGE * (step.cells.size + step.fields.goals.length + 10) + (step.fields.ground?.length ?? 0);
}

/** @param {Step} step */
function remember(step) {
  past.push(step);
  future.length = 0;
  let bytes = past.reduce((sum, each) => sum + bytesOf(each), 0);
  while (bytes > HISTORY_BYTES && past.length > 1) bytes -= bytesOf(/** @type {Step} */ (past.shift()));
}

/** Replaces the document. Undo brings back a maze, and passes over what was never read. @param {Doc} next */
export function open(next) {
  endStroke();
  if (isOpen() && doc.kind === "maze") remember({ doc });
  doc = next;
  changed();
}

/** The maze that was open before an unread document. */
export function previous() {
  const step = past.at(-1);
  return step && "doc" in step ? step.doc : undefined;
}

/** Leaves an unread document, and says whether there was a maze to go back to. */
export function goBack() {
  const maze = previous();
  if (!maze) return false;
  past.pop();
  doc = maze;
  changed();
  return true;
}

/** Changes what a document says of itself, such as its name. It is no step of the history. @param {Partial<Doc>} about */
export function describe(about) {
  Object.assign(doc, about);
  notify();
}

/** @returns {Edit} */
function stepBack() {
  const { start, goals, ground, diagonal } = doc.maze;
  return {
    cells: new Map(),
    fields: { start, goals, ground, diagonal },
    about: { changed: doc.changed, game: doc.game },
  };
}

/**
 * Changes cells, their ground and the rest. The edits up to the next `endStroke` are undone together.
 * @param {Partial<Omit<Fields, "ground">> & Partial<Record<"cells" | "ground", [cell: number, value: number][]>>} change
 */
export function edit({ cells = [], ground = [], ...fields }) {
  const { maze } = doc;
  const walls = cells.filter(([cell, value]) => maze.cells[cell] !== value);
  const painted = ground.filter(([cell, value]) => (maze.ground?.[cell] ?? 1) !== value);
  const differs = Object.entries(fields).some(([name, value]) => `${value}` !== `${Reflect.get(maze, name)}`);
  if (!walls.length && !painted.length && !differs) return;
  stroke ??= stepBack();
  for (const [cell, value] of walls) {
    if (!stroke.cells.has(cell)) stroke.cells.set(cell, maze.cells[cell]);
    maze.cells[cell] = value;
  }
  if (painted.length) {
    // The step keeps the old ground whole, so a stroke paints on a copy.
    if (!maze.ground || maze.ground === stroke.fields.ground) {
      maze.ground = maze.ground?.slice() ?? new Uint8Array(maze.cells.length).fill(1);
    }
    for (const [cell, value] of painted) maze.ground[cell] = value;
  }
  Object.assign(maze, fields);
  Object.assign(doc, { edited: true, changed: true, game: undefined });
  changed();
}

export function endStroke() {
  if (!stroke) return;
  const { maze } = doc;
  if (maze.ground !== stroke.fields.ground && maze.ground?.every((cost) => cost === 1)) maze.ground = null;
  remember(stroke);
  stroke = null;
  notify();
}

export function cancelStroke() {
  if (!stroke) return;
  swap(stroke);
  stroke = null;
  changed();
}

/** @param {Step} step @returns {Step} The step that reverses it. */
function swap(step) {
  const { maze } = doc;
  if ("doc" in step) {
    [doc, step.doc] = [step.doc, doc];
    return step;
  }
  const reverse = stepBack();
  for (const [cell, value] of step.cells) {
    reverse.cells.set(cell, maze.cells[cell]);
    maze.cells[cell] = value;
  }
  Object.assign(maze, step.fields);
  Object.assign(doc, step.about);
  return reverse;
}

/** @param {Step[]} from @param {Step[]} to */
function travel(from, to) {
  endStroke();
  const step = from.pop();
  if (!step) return;
  to.push(swap(step));
  changed();
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);
