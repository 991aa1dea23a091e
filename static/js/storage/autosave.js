// Keeps every maze in IndexedDB under its own id. A tab overwrites only what it saved itself.
import * as model from "../document.js";
import { warnUnsaved } from "./settings.js";

const VERSION = 1;
const UNEDITED_KEPT = 8; // An opened file can be opened again; what was drawn stays until it is deleted.
const LARGE_MAZE_DELAY_MS = 800;

/** @param {Maze} maze */
const isLarge = (maze) => maze.cells.length > 1_500_000;

/** @typedef {{id: string, name: string, rows: number, cols: number, edited: boolean, savedAt: number, tab: string}} Entry */

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const database = (async () => {
  const request = indexedDB.open("mazesolver", 1);
  request.onupgradeneeded = () => {
    for (const store of ["entries", "mazes"]) request.result.createObjectStore(store, { keyPath: "id" });
  };
  return settled(request);
})();

/** What this tab remembers across a reload. @param {string} key @param {string} [value] */
function session(key, value) {
  try {
    if (value) sessionStorage.setItem(`mazesolver.${key}`, value);
    return sessionStorage.getItem(`mazesolver.${key}`);
  } catch {
    return null;
  }
}

// A duplicated tab inherits the session, so only a reload may keep the tab's identity.
const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
const tab = (navigation?.type === "reload" && session("tab")) || model.newId();
session("tab", tab);

/** @param {(entries: IDBObjectStore, mazes: IDBObjectStore) => void} change @returns {Promise<unknown>} */
async function write(change) {
  const transaction = (await database).transaction(["entries", "mazes"], "readwrite");
  change(transaction.objectStore("entries"), transaction.objectStore("mazes"));
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @returns {Promise<Entry[]>} Newest first. */
export async function savedMazes() {
  const entries = await database
    .then((db) => settled(db.transaction("entries").objectStore("entries").getAll()))
    .catch(() => []);
  return entries.sort((a, b) => b.savedAt - a.savedAt);
}

/** @param {string} id */
export const forget = (id) => write((...stores) => stores.map((store) => store.delete(id)));

/** @type {WeakMap<Maze, string>} Mazes that need no saving until they are edited, and the entry that holds each. */
const pristine = new WeakMap();

/** For an example or a link, which opening must not put ahead of the user's own work. @param {Maze} maze */
export const leaveUnsaved = (maze) => pristine.set(maze, "");

/** @param {Entry} entry @returns {Promise<Doc>} */
export async function load(entry) {
  const { version, ...doc } = await settled((await database).transaction("mazes").objectStore("mazes").get(entry.id));
  if (version !== VERSION) throw new Error(`"${entry.name}" was saved by a newer Maze Solver. Reload to update.`);
  if (doc.maze.cells instanceof Blob) doc.maze.cells = new Uint8Array(await doc.maze.cells.arrayBuffer());
  pristine.set(doc.maze, entry.id);
  return { ...doc, id: entry.tab === tab ? entry.id : model.newId() };
}

/** The maze that this tab had before a reload; in a new tab, the latest from any. */
export async function lastSaved() {
  const entries = await savedMazes();
  const entry = entries.find(({ id }) => id === session("open")) ?? entries[0];
  return entry && load(entry);
}

/** @param {Doc} doc */
async function save({ source, ...doc }) {
  const { id, name, maze, edited = false } = doc;
  session("open", id);
  await write((entries, mazes) => {
    // Storing a large array blocks the page, and a Blob does not.
    const cells = isLarge(maze) ? new Blob([maze.cells]) : maze.cells;
    mazes.put({ version: VERSION, ...doc, maze: { ...maze, cells } });
    entries.put({ id, name, rows: maze.rows, cols: maze.cols, edited, savedAt: Date.now(), tab });
  });
  const spare = (await savedMazes()).filter((entry) => !entry.edited).slice(UNEDITED_KEPT);
  await Promise.all(spare.map((entry) => forget(entry.id)));
}

/** @type {Doc | null} */
let unsaved = null;
let timer = 0;

function flush() {
  clearTimeout(timer);
  if (unsaved) save(unsaved).catch(warnUnsaved);
  unsaved = null;
}

let justOpened = false;
model.on("open", () => {
  flush();
  justOpened = true;
});
model.on("settle", () => {
  const { maze } = model.doc;
  if (!justOpened) pristine.delete(maze);
  justOpened = false;
  if (pristine.has(maze)) return session("open", pristine.get(maze));
  unsaved = model.doc;
  clearTimeout(timer);
  if (isLarge(maze)) timer = setTimeout(flush, LARGE_MAZE_DELAY_MS);
  else flush();
});
document.addEventListener("visibilitychange", flush);
