// From a file to a document, whether it holds text or a picture.
import * as model from "./document.js";
import { python } from "./engine.js";
import { decodePicture } from "./images.js";
import { MAX_BYTES } from "./limits.js";
import { Cancelled, clearError, Mendable } from "./messages.js";

/** Told of text that could not be read, so that it can be offered for mending. */
export const hooks = {
  /** @type {(file: File, error: unknown, options: ReadOptions) => unknown} */
  unreadable: () => {},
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
    const { maze, summary, notes, alternatives } = await python.call("read", { data, ...options });
    return { name, maze, summary, notes, source: { file, options, alternatives } };
  }
  const { width, height } = rgba;
  const reading = await python
    .call("read_picture", { width, height, rgba, find_grid: findGrid, ...options })
    .catch((error) => {
      if (error instanceof Cancelled || "threshold" in options) throw error;
      // Given a threshold, Python takes the user's word that this is a maze.
      throw new Mendable(error.message, "Read it anyway", () => openFile(file, { threshold: 50 }));
    });
  const { maze, summary, notes, terrain, invert, threshold } = reading;
  const [x, y] = reading.frame;
  const [across, down] = [maze.cols / reading.frame[2], maze.rows / reading.frame[3]];
  const bounds = { x: -x * across, y: -y * down, width: width * across, height: height * down };
  // A copy, since a File stops being readable once the original is moved or changed.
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
}

/** @param {File} file @param {Parameters<typeof readFile>[1]} [options] */
export async function openFile(file, options = {}) {
  try {
    await openWhenReady(readFile(file, options));
  } catch (error) {
    if (error instanceof Cancelled || !(error instanceof Error)) throw error;
    hooks.unreadable(file, error, options);
    error.message = `${file.name}: ${error.message}`;
    throw error;
  }
}

/** @param {string} name A file in mazes/. */
export async function readExample(name) {
  const response = await fetch(new URL(`../../mazes/${name}`, import.meta.url)).catch(() => null);
  if (!response?.ok) throw new Error(`The example ${name} could not be downloaded. Check your connection.`);
  return readFile(new File([await response.blob()], name));
}
