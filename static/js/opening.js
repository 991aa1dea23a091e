// From a file to a document, whether it holds text or a picture.
import * as model from "./document.js";
import { python } from "./engine.js";
import { decodePicture } from "./images.js";
import { MAX_BYTES } from "./limits.js";
import { Cancelled, clearError, Mendable } from "./messages.js";

export const hooks = {
  /** @type {(file: File, error: unknown, options: ReadOptions) => unknown} Told of a file that could not be read. */
  unreadable: () => {},
  /** @type {(() => void)[]} Told when the user, and not the page's start-up, has opened a maze. */
  opened: [],
};

let turn = 0;

/** @param {File} file */
function checkSize(file) {
  if (file.size > MAX_BYTES) throw new Error(`The file is past the limit of ${MAX_BYTES / 1e6} MB. Use a smaller one.`);
}

/** @param {File} file */
export async function bytesOf(file) {
  checkSize(file);
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Error("It could not be read. If it is a folder, open the files inside it.");
  });
  return new Uint8Array(buffer);
}

/**
 * The document keeps a copy of the file, since a File cannot be read once its original has changed.
 * @param {File} file
 * @param {ReadOptions & {threshold?: number, findGrid?: boolean}} options
 * @returns {Promise<Omit<Doc, "id">>}
 */
export async function readFile(file, { findGrid = true, ...options } = {}) {
  checkSize(file);
  const { name } = file;
  const rgba = await decodePicture(file);
  if (!rgba) {
    const data = await bytesOf(file);
    const { maze, summary, notes, alternatives } = await python.call("files.read", { data, ...options });
    return { name, maze, summary, notes, source: { file: new Blob([data]), options, alternatives } };
  }
  const { width, height } = rgba;
  const reading = await python
    .call("pictures.read_picture", { width, height, rgba, find_grid: findGrid, ...options })
    .catch((error) => {
      if (error instanceof Cancelled || "threshold" in options) throw error;
      // Given a threshold, Python takes the user's word that this is a maze.
      throw new Mendable(error.message, "Read it anyway", () => openFile(file, { threshold: 50 }));
    });
  const { maze, summary, notes, terrain, invert, threshold } = reading;
  const [x, y] = reading.frame;
  const [across, down] = [maze.cols / reading.frame[2], maze.rows / reading.frame[3]];
  const bounds = { x: -x * across, y: -y * down, width: width * across, height: height * down };
  const copy = new Blob([await file.arrayBuffer()], { type: file.type });
  return { name, maze, summary, notes, picture: { file: copy, bounds, terrain, invert, threshold, findGrid } };
}

/**
 * Opens the document that is on its way, unless a later one is asked for first.
 * @param {Promise<Omit<Doc, "id">>} coming
 */
export async function openWhenReady(coming) {
  const mine = ++turn;
  const next = await coming;
  if (mine !== turn) throw new Cancelled();
  clearError();
  model.open(next);
  for (const listener of hooks.opened) listener();
}

/**
 * @param {File} file
 * @param {Parameters<typeof readFile>[1]} [options]
 * @param {boolean} [edited] Whether the page holds the only copy, as of text that was typed into it.
 */
export async function openFile(file, options = {}, edited = false) {
  try {
    await openWhenReady(readFile(file, options).then((doc) => ({ ...doc, edited })));
  } catch (error) {
    if (error instanceof Cancelled || !(error instanceof Error)) throw error;
    hooks.unreadable(file, error, options);
    const message = `${file.name}: ${error.message}`;
    throw error instanceof Mendable ? Object.assign(error, { message }) : new Error(message);
  }
}

/** @param {string} name A file in mazes/. */
export async function readExample(name) {
  const response = await fetch(new URL(`../../mazes/${name}`, import.meta.url)).catch(() => null);
  if (!response?.ok) throw new Error(`The example ${name} could not be downloaded. Check your connection.`);
  return readFile(new File([await response.blob()], name));
}
