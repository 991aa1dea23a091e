// A maze in the fragment of a link, which browsers never send to a server. docs/saving.md has the form.
import { figure } from "../../core/dom.js";
import { MAX_CELLS } from "../../core/limits.js";
import { isWhole } from "../../core/storage/records.js";
import { fromBase64, toBase64 } from "../../shared/base64.js";

const VERSION = 2;
const MAX_LINK_LENGTH = 64_000;
const PIECE = 1024; // A codec turns each piece out whole, and deflate can make a piece 1,032 times as long.
const CHOICES = ["solver", "order", "heuristic", "weight"];

/**
 * Runs bytes through a compressor or its inverse, giving up as soon as the result passes a limit.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {CompressionStream | DecompressionStream} codec
 * @param {number} limit
 */
async function transform(bytes, codec, limit) {
  const step = codec instanceof DecompressionStream ? PIECE : bytes.length;
  let at = 0;
  const pieces = new ReadableStream({
    pull(controller) {
      if (at < bytes.length) controller.enqueue(bytes.subarray(at, at + step));
      else controller.close();
      at += step;
    },
  });
  const reader = pieces.pipeThrough(codec).getReader();
  const result = new Uint8Array(limit);
  let length = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    if (length + chunk.value.length > limit) return reader.cancel().then(() => null);
    result.set(chunk.value, length);
    length += chunk.value.length;
  }
  return result.slice(0, length);
}

/** @param {Maze} maze @param {object} extras The solver and its settings, or `play` and the recipe. */
export async function linkTo({ rows, cols, style, shape, cells, ground, diagonal, start, goals }, extras) {
  const tooLarge = new Error(
    `This maze is too large for a link of ${figure(MAX_LINK_LENGTH)} characters. Save it and send the file.`,
  );
  /** @param {Uint8Array<ArrayBuffer>} bytes */
  async function packed(bytes) {
    const result = await transform(bytes, new CompressionStream("deflate"), MAX_LINK_LENGTH);
    if (!result) throw tooLarge;
    return toBase64(result);
  }
  const fields = {
    ...{ v: VERSION, rows, cols, style, shape: shape !== "square" && shape, diagonal: diagonal && 1 },
    ...{
      start,
      goals: goals.join("."),
      ...extras,
      ground: ground && (await packed(ground)),
      cells: await packed(cells),
    },
  };
  const given = Object.entries(fields).filter(([, value]) => value || value === 0);
  const link = `${location.href.split("#")[0]}#${new URLSearchParams(given.map(([name, value]) => [name, `${value}`]))}`;
  if (link.length > MAX_LINK_LENGTH) throw tooLarge;
  return link;
}

/** @param {string} fragment @returns {Promise<NewDoc>} */
export async function readLink(fragment) {
  if (fragment.length > MAX_LINK_LENGTH) {
    throw new Error(
      `This link is past the limit of ${figure(MAX_LINK_LENGTH)} characters. Ask for the maze as a file.`,
    );
  }
  const fields = new URLSearchParams(fragment.slice(1));
  const damaged = new Error("This link is damaged or cut short. Ask for it again, or for the maze as a file.");
  /** @param {string | null} text */
  const whole = (text) => {
    if (!/^\d{1,15}$/.test(text ?? "")) throw damaged;
    return Number(text);
  };
  if (whole(fields.get("v")) > VERSION) throw new Error("This link is from a newer Maze Solver. Reload to update.");
  const [rows, cols] = [whole(fields.get("rows")), whole(fields.get("cols"))];
  if (rows * cols > MAX_CELLS) throw new Error(`This link's maze is past the limit of ${figure(MAX_CELLS)} cells.`);
  /** @param {string} name */
  async function unpacked(name) {
    try {
      const bytes = await transform(
        fromBase64(fields.get(name) ?? ""),
        new DecompressionStream("deflate"),
        rows * cols,
      );
      if (bytes) return bytes;
    } catch {}
    throw damaged;
  }
  /** @type {Maze} */
  const maze = {
    rows,
    cols,
    style: /** @type {Maze["style"]} */ (fields.get("style")),
    shape: fields.get("shape") ?? "square",
    cells: await unpacked("cells"),
    ground: fields.has("ground") ? await unpacked("ground") : null,
    diagonal: fields.has("diagonal"),
    start: fields.has("start") ? whole(fields.get("start")) : null,
    goals: [...new Set(fields.get("goals")?.split(".").map(whole))],
  };
  if (!isWhole(maze)) throw damaged;
  const choice = fields.has("solver")
    ? Object.fromEntries(CHOICES.map((name) => [name, fields.get(name) ?? ""]))
    : undefined;
  const isPuzzle = fields.has("play");
  const recipe = fields.has("difficulty") ? { difficulty: fields.get("difficulty") } : undefined;
  return { name: isPuzzle ? "Puzzle" : "Shared maze", maze, link: fragment, choice, isPuzzle, recipe };
}
