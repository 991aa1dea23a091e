// From a picture and the user's corrections to a document. Each correction is sent with all before it.
import * as model from "../../core/document.js";
import { python } from "../../core/engine.js";
import { derived, notify, pause, set, when } from "../../core/state.js";
import { decodePicture } from "../../shared/images.js";
import { chosen, isGridless } from "./showing.js";

const FIRST_TRY_PIXELS = 2_000_000;
const LARGEST_SHOWN_PIXELS = 16_000_000;
const BYTES_A_DRAWN_PIXEL = 0.25;

/** @param {ImageBitmap} image @param {number} pixels At most so many. */
function shrunk(image, pixels) {
  const share = Math.min(1, Math.sqrt(pixels / image.width / image.height));
  const [resizeWidth, resizeHeight] = [image.width, image.height].map((side) => Math.ceil(side * share));
  return createImageBitmap(image, { resizeWidth, resizeHeight, resizeQuality: "medium" });
}

/** @param {Blob} file */
const decoded = async (file) => /** @type {ImageBitmap} */ (await decodePicture(file));

/** @param {Blob} file */
export async function imageToShow(file) {
  const image = await decoded(file);
  return shrunk(image, LARGEST_SHOWN_PIXELS).finally(() => image.close());
}

export const shownImage = derived(
  () => model.doc.picture && model.doc.picture.file === chosen.file && [chosen.file],
  () => imageToShow(/** @type {Picture} */ (model.doc.picture).file),
);

/** It is only ever shown, and is too large to store. @type {WeakMap<Picture, Maze["cells"]>} */
export const faintInk = new WeakMap();

/** The latest picture, ready for the next correction. @type {{file: Blob, size: number[], small: ImageBitmap | null} | undefined} */
let latest;

/** Only a photograph is scaled down: every pixel of a drawing may count. @param {Blob} file @param {ImageBitmap} image */
async function prepared(file, image) {
  const pixels = image.width * image.height;
  const isDrawing = file.size < BYTES_A_DRAWN_PIXEL * pixels && /^\W*(PNG|GIF|<)/.test(await file.slice(0, 64).text());
  const small = isDrawing || pixels <= FIRST_TRY_PIXELS ? null : await shrunk(image, FIRST_TRY_PIXELS);
  return { file, size: [image.width, image.height], small };
}

/**
 * @param {Blob} file
 * @param {Corrections} corrections
 * @param {ImageBitmap} [image] The file, if it is decoded already. It is used up.
 * @returns {Promise<Partial<Doc> & {maze: Maze, picture: Picture}>}
 */
export async function scan(file, corrections, image) {
  if (latest?.file !== file) {
    image ??= await decoded(file);
    latest = await prepared(file, image);
  }
  const { size, small } = latest;
  /** @param {ImageBitmap} rgba */
  const read = (rgba) =>
    python.call("pictures.scan", { width: rgba.width, height: rgba.height, rgba, corrections, size });
  let reply = small && (await read(await createImageBitmap(small)));
  if (!reply || reply.wants_full_size) reply = await read(image ?? (await decoded(file)));
  image?.close();
  const {
    maze,
    summary = "No maze was found in this picture",
    notes,
    wants_full_size,
    terrain,
    faint,
    route = [],
    ...found
  } = reply;
  const grid = Boolean(maze && !terrain);
  const asRead = grid ? structuredClone(maze) : undefined;
  const picture = { goals: [], ...found, grid, file, size, corrections, asRead, route: Array.from(route) };
  if (faint) faintInk.set(picture, faint);
  return { maze: maze ?? model.noMaze(), summary, notes, picture, isGridless: isGridless(picture) };
}

/** Strokes add up, and anything else is replaced. @param {Corrections} said @param {Corrections} more @returns {Corrections} */
export function adding(said, more) {
  const strokes = more.strokes && { strokes: [...(said.strokes ?? []), ...more.strokes] };
  return { ...said, ...more, ...strokes };
}

/** @type {{revision: number, said?: Corrections, more: Corrections, delay: number} | undefined} */
let asked;

/** The corrections that are on their way. A change of the document, such as an edit, overtakes them. */
export const pending = () => (asked?.revision === model.revision ? asked.more : undefined);

/** @param {Corrections} more @param {number} [delay] Milliseconds to wait for another. */
export function correct(more, delay = 0) {
  asked = { revision: model.revision, said: pending() && asked?.said, more: adding(pending() ?? {}, more), delay };
  set({ trouble: null });
}

/** Says whether there was a correction on its way. */
export function withdraw() {
  const wasPending = Boolean(pending());
  asked = undefined;
  notify();
  return wasPending;
}

/** @param {Corrections} said A choice comes with all the corrections before it. */
export function answerWith(said) {
  asked = { revision: model.revision, said, more: {}, delay: 0 };
  notify();
}

/** What was drawn on the maze itself becomes corrections too, so that it outlives the reading. @param {Corrections} more @param {Corrections} [said] */
async function corrected(more, said) {
  const { id, stored, name, member, maze, changed, picture } = model.doc;
  const { file, corrections, asRead, homography } = /** @type {Picture} */ (picture);
  const drawn = changed && asRead ? await python.call("pictures.edits", { maze, read: asRead, homography }) : {};
  const next = await scan(file, [drawn, more].reduce(adding, said ?? corrections));
  if (next.picture.grid && next.maze.rows === maze.rows && next.maze.cols === maze.cols) {
    const { start, goals } = next.maze;
    const ground = maze.ground?.map((cost, cell) => cost || Number(cell === start || goals.includes(cell))) ?? null;
    Object.assign(next.maze, { ground, diagonal: maze.diagonal });
  }
  return { ...next, id, stored, name, member, edited: true };
}

/** Pixels are handed over to Python, so a reading cannot start over: the next one waits for it. @type {Promise<unknown>} */
let reading = Promise.resolve();

when(
  () => pending() && [asked],
  async (signal) => {
    const { said, more, delay } = /** @type {NonNullable<typeof asked>} */ (asked);
    await Promise.allSettled([reading, pause(delay, signal)]);
    signal.throwIfAborted();
    const next = corrected(more, said);
    reading = next;
    await Promise.allSettled([next]);
    signal.throwIfAborted();
    withdraw();
    model.open(model.completed(await next));
  },
);
