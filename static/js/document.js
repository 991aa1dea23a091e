// The open maze and its undo history. Every change goes through here.

const HISTORY_BYTES = 256e6;
const BYTES_A_CHANGE = 40;

/**
 * A step holds what the document is not: applying it swaps the two, so undo and redo are the same act.
 * @typedef {{doc: Doc} | {cells: Map<number, number>, start: number | null, goals: number[], about: Partial<Doc>}} Step
 */

/** @type {Doc} Until the first maze arrives, one that is never shown. */
export let doc = {
  id: "",
  name: "",
  maze: { rows: 1, cols: 1, style: "walls", cells: new Uint8Array(1), start: null, goals: [] },
};
/** Goes up with every change, so that a late answer can be told from a current one. */
export let revision = 0;

/** @type {Step[]} */
const past = [];
/** @type {Step[]} */
const future = [];
/** @type {Exclude<Step, {doc: Doc}> | null} The stroke in progress. */
let stroke = null;

/** @typedef {"open" | "change" | "settle"} Happening Another document; any change; the end of a step. */
const events = new EventTarget();
/** @param {Happening} type @param {() => unknown} listener */
export const on = (type, listener) => events.addEventListener(type, () => listener());

/** @param {Happening[]} types */
function emit(...types) {
  if (types.includes("change")) revision++;
  for (const type of types) events.dispatchEvent(new Event(type));
}

export const isOpen = () => doc.id !== "";
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;
export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @param {Step} step */
function bytesOf(step) {
  if ("cells" in step) return BYTES_A_CHANGE * (step.cells.size + step.goals.length + 10);
  const { maze, source, picture } = step.doc;
  return maze.cells.length + (source?.file.size ?? 0) + (picture ? picture.file.size + maze.cells.length : 0);
}

/** @param {Step} step */
function remember(step) {
  past.push(step);
  future.length = 0;
  let bytes = past.reduce((sum, each) => sum + bytesOf(each), 0);
  while (bytes > HISTORY_BYTES && past.length > 1) bytes -= bytesOf(/** @type {Step} */ (past.shift()));
}

/** Replaces the document, as a step that can be undone. @param {Omit<Doc, "id"> & {id?: string}} next */
export function open(next) {
  endStroke();
  if (isOpen()) remember({ doc });
  doc = { id: newId(), ...next };
  emit("open", "change", "settle");
}

/** What a document says about where it came from, which an edit makes untrue. */
const aboutNow = () => ({ source: doc.source, edited: doc.edited });

/**
 * Changes cells and ends. The edits up to the next `endStroke` are undone together.
 * @param {{cells?: [cell: number, value: number][], start?: number | null, goals?: number[]}} change
 */
export function edit({ cells = [], start = doc.maze.start, goals = doc.maze.goals }) {
  const { maze } = doc;
  const changed = cells.filter(([cell, value]) => maze.cells[cell] !== value);
  if (!changed.length && start === maze.start && String(goals) === String(maze.goals)) return;
  stroke ??= { cells: new Map(), start: maze.start, goals: maze.goals, about: aboutNow() };
  for (const [cell, value] of changed) {
    if (!stroke.cells.has(cell)) stroke.cells.set(cell, maze.cells[cell]);
    maze.cells[cell] = value;
  }
  Object.assign(maze, { start, goals });
  Object.assign(doc, { edited: true, source: undefined });
  emit("change");
}

export function endStroke() {
  if (!stroke) return;
  remember(stroke);
  stroke = null;
  emit("settle");
}

export function cancelStroke() {
  if (!stroke) return;
  swap(stroke);
  stroke = null;
  emit("change");
}

/** @param {Step} step @returns {Step} The step that reverses it. */
function swap(step) {
  const { maze } = doc;
  if ("doc" in step) {
    [doc, step.doc] = [step.doc, doc];
    return step;
  }
  const reverse = { cells: new Map(), start: maze.start, goals: maze.goals, about: aboutNow() };
  for (const [cell, value] of step.cells) {
    reverse.cells.set(cell, maze.cells[cell]);
    maze.cells[cell] = value;
  }
  Object.assign(maze, { start: step.start, goals: step.goals });
  Object.assign(doc, step.about);
  return reverse;
}

/** @param {Step[]} from @param {Step[]} to */
function travel(from, to) {
  endStroke();
  const step = from.pop();
  if (!step) return;
  to.push(swap(step));
  if ("doc" in step) emit("open");
  emit("change", "settle");
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);
