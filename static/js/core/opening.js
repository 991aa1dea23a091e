// From a file, or from storage, to the open document.
import * as model from "./document.js";
import { fetchOurs } from "./dom.js";
import { python } from "./engine.js";
import { load, rows } from "./features.js";
import { MAX_BYTES } from "./limits.js";
import { enter } from "./mode.js";
import { Cancelled, latestOnly, set } from "./state.js";
import { revive } from "./storage/records.js";
import { session } from "./storage/settings.js";
import { newestFirst } from "./storage/store.js";
import { boards } from "./view/board.js";

const nextSignal = latestOnly();

/** What was pasted or photographed. No disk holds it, so it never makes room for other documents. */
export class OnlyCopy extends File {}

/** @param {Blob} file */
export async function bytesOf(file) {
  if (file.size > MAX_BYTES) throw new Error(`The file is past the limit of ${MAX_BYTES / 1e6} MB. Use a smaller one.`);
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Error("It could not be read. It may have been moved or changed since.");
  });
  return new Uint8Array(buffer);
}

/** Enough of its beginning to tell what kind of file it is. @param {Blob} file */
export const headOf = (file) =>
  file
    .slice(0, 4096)
    .text()
    .catch(() => "");

/** @param {Blob} file @returns {Promise<string>} */
export const textOf = async (file) => python.call("files.decode", { data: await bytesOf(file) });

/**
 * A file as a document that is not read yet. It has a copy, since a File cannot be read once its original has changed.
 * @param {File} file
 * @returns {Promise<NewDoc>}
 */
export async function unreadFrom(file) {
  /** @type {NewDoc} */
  const doc = { kind: "unread", name: file.name, options: {}, isFile: !(file instanceof OnlyCopy) };
  try {
    return { ...doc, file: new Blob([await bytesOf(file)], { type: file.type }) };
  } catch (error) {
    return withFault(doc, /** @type {Error} */ (error));
  }
}

/** @param {NewDoc} doc @param {Fault} fault @returns {NewDoc} */
const withFault = (doc, { message, line, column }) => ({ ...doc, fault: { message, line, column } });

/**
 * The maze that an unread document holds. It takes over the document's name and its place in storage.
 * @param {NewDoc} unread
 * @returns {Promise<NewDoc & {maze: Maze}>}
 */
export async function read({ file: given, text, options = {}, fault, ...about }) {
  const file = text === undefined ? given : new Blob([text]);
  if (!file) throw new Error(fault?.message);
  for (const name in rows) {
    if (!(await rows[name].reads?.(file))) continue;
    const found = await (await load(name)).read?.(file);
    if (found) return { ...about, ...found, kind: "maze" };
  }
  const { maze, summary, notes, ...reading } = await python.call("files.read", {
    data: await bytesOf(file),
    ...options,
  });
  return { ...about, kind: "maze", maze, summary, notes, source: { file, options, ...reading } };
}

/** Loads what it takes to show a document. @param {NewDoc} given @returns {Promise<Doc>} */
export async function prepared(given) {
  const doc = model.completed(given);
  const needed = Object.keys(rows).filter((name) => rows[name].isNeededBy?.(doc));
  for (const feature of await Promise.all(needed.map(load))) await feature.prepare?.(doc);
  if (doc.maze.shape !== "square" && !boards.has(doc.maze)) throw new Error("This page draws only square mazes.");
  return doc;
}

/**
 * Opens the document that is on its way, unless something else is asked for first.
 * @param {NewDoc | Promise<NewDoc>} coming
 * @param {string} [name] To show in the meantime.
 */
export async function openWhenReady(coming, name = "") {
  const signal = nextSignal();
  set({ opening: name });
  try {
    const next = await prepared(await coming);
    signal.throwIfAborted();
    enter(null);
    model.open(next);
  } finally {
    if (!signal.aborted) set({ opening: "" });
    signal.throwIfAborted();
  }
}

/** If it cannot be read, it opens as it is, with its fault. @param {NewDoc} unread @returns {Promise<NewDoc>} */
export const readOrFault = (unread) =>
  read(unread).catch((error) => (error instanceof Cancelled ? Promise.reject(error) : withFault(unread, error)));

/** @param {File} file */
export const openFile = (file) => openWhenReady(unreadFrom(file).then(readOrFault), file.name);

/** A file that was kept without being looked at is read now. Text that is being mended is not. @param {Saved} record */
export async function fromStorage(record) {
  const doc = await revive(record);
  return doc.kind === "unread" && doc.text === undefined ? readOrFault(doc) : doc;
}

/** @param {string} name A file in mazes/. */
export async function readExample(name) {
  const response = await fetchOurs(`mazes/${name}`);
  return read(await unreadFrom(new File([await response.blob()], name)));
}

/** Set-up has worked out its answer with the real solver, so it shows before Python has loaded. @returns {Promise<NewDoc>} */
async function welcome() {
  const response = await fetchOurs("static/vendor/welcome.json").catch(() => null);
  const { maze, answer } = response ? await response.json() : await readExample("welcome.txt");
  return { name: "Welcome", maze: { ...maze, cells: Uint8Array.from(maze.cells) }, answer, isWelcome: true };
}

/** What this tab showed before a reload; in a new tab, the latest maze from any; else the welcome. */
export async function openUsual() {
  const before = model.doc;
  const kept = newestFirst().filter((record) => !record.deletedAt && record.id !== before.id);
  const record = kept.find(({ id }) => id === session("open")) ?? kept.find(({ kind }) => kind === "maze");
  const own =
    record &&
    (await fromStorage(record)
      .then(prepared)
      .catch((trouble) => set({ trouble })));
  const doc = own ?? (await prepared(await welcome()));
  if (model.doc === before) model.open(doc); // Anything that the user has opened meanwhile comes first.
}

/** Leaves an unread document for the maze that was open before it. */
export async function closeUnread() {
  enter(null);
  if (!model.goBack()) await openUsual();
}
