// Version 1 saved what it had read from a picture, with the user's changes in it, where later versions save corrections.
import { python } from "../../core/engine.js";
import { decodePicture } from "../../shared/images.js";
import { adding, scan } from "./scanning.js";

const READ_AS_WALL = 2; // A bit of `terrain`.

/** @typedef {{file: Blob, bounds: Box, terrain: Uint8Array | null, invert: boolean, threshold: number, findGrid: boolean}} Stored */

/** @param {Doc} doc @returns {Promise<Doc>} */
export async function upgraded(doc) {
  const { file, bounds, terrain, invert, threshold } = /** @type {Stored} */ (/** @type {unknown} */ (doc.picture));
  const { maze } = doc;
  const image = await decodePicture(file).catch(() => null);
  if (!image) return { ...doc, picture: undefined };
  // `bounds` is where the whole picture lies, measured in cells.
  const [across, down] = [image.width / bounds.width, image.height / bounds.height];
  const homography = [across, 0, -bounds.x * across, 0, down, -bounds.y * down, 0, 0, 1];
  const options = { invert, threshold, find_grid: !terrain };
  if (terrain) {
    const read = { ...maze, cells: terrain.map((flags) => (flags & READ_AS_WALL ? 1 : 0)), start: null, goals: [] };
    const drawn = await python.call("pictures.edits", { maze, read, homography });
    return { ...doc, changed: false, ...(await scan(file, adding(options, drawn), image)) };
  }
  // A grid stays exactly as it was saved. Where it differs from today's reading, that counts as drawn by the user.
  const { picture, maze: read } = await scan(file, options, image);
  const isAlike = picture.grid && read.rows === maze.rows && read.cols === maze.cols && read.style === maze.style;
  const inverse = [1 / across, 0, bounds.x, 0, 1 / down, bounds.y, 0, 0, 1];
  const own = isAlike ? {} : { grid: true, homography, inverse, asRead: structuredClone(maze) };
  return { ...doc, changed: doc.edited, picture: { ...picture, ...own, status: "solved", question: null } };
}
