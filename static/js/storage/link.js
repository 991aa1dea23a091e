// A maze in the fragment of a link, which browsers never send to a server. docs/saving.md has the form.
import { figure } from "../dom.js";
import { MAX_CELLS } from "../limits.js";

const VERSION = "1";
const MAX_LINK_LENGTH = 64_000;

/**
 * Runs bytes through a compressor or its inverse, giving up as soon as the result passes a limit.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {CompressionStream | DecompressionStream} codec
 * @param {number} limit
 */
async function transform(bytes, codec, limit) {
  const reader = new Blob([bytes]).stream().pipeThrough(codec).getReader();
  const result = new Uint8Array(limit);
  let length = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    if (length + chunk.value.length > limit) return reader.cancel().then(() => null);
    result.set(chunk.value, length);
    length += chunk.value.length;
  }
  return result.subarray(0, length);
}

/** @param {Maze} maze @param {{solver: string, order: string | null}} choice */
export async function linkTo({ rows, cols, style, cells, start, goals }, { solver, order }) {
  const packed = await transform(cells, new CompressionStream("deflate"), MAX_LINK_LENGTH * 0.75);
  const base64 = btoa(Array.from(packed ?? [], (byte) => String.fromCharCode(byte)).join(""));
  const fields = { v: VERSION, rows, cols, style, start, goals: goals.join("."), solver, order };
  const query = Object.entries(fields).flatMap(([name, value]) =>
    value === null || value === "" ? [] : `${name}=${value}`,
  );
  const urlSafe = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const link = `${location.href.split("#")[0]}#${query.join("&")}&cells=${urlSafe}`;
  if (!packed || link.length > MAX_LINK_LENGTH) {
    throw new Error(
      `This maze is too large for a link of ${figure(MAX_LINK_LENGTH)} characters. Save it and send the file.`,
    );
  }
  return link;
}

/** @param {string} fragment */
export const isMazeLink = (fragment) => /^#v=|[#&]cells=/.test(fragment);

/** The maze still has to be checked by Python. @param {string} fragment */
export async function readLink(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  const damaged = new Error("This link is damaged or cut short. Ask for it again, or for the maze as a file.");
  /** @param {string | null} text */
  const whole = (text) => {
    if (!/^\d{1,15}$/.test(text ?? "")) throw damaged;
    return Number(text);
  };
  if (String(whole(fields.get("v"))) !== VERSION)
    throw new Error("This link is from a newer Maze Solver. Reload to update.");
  const [rows, cols, style] = [whole(fields.get("rows")), whole(fields.get("cols")), fields.get("style")];
  if (rows * cols > MAX_CELLS) throw new Error(`This link's maze is past the limit of ${figure(MAX_CELLS)} cells.`);
  let cells = null;
  try {
    const text = atob((fields.get("cells") ?? "").replaceAll("-", "+").replaceAll("_", "/"));
    const packed = Uint8Array.from(text, (character) => character.charCodeAt(0));
    cells = await transform(packed, new DecompressionStream("deflate"), rows * cols);
  } catch {
    throw damaged;
  }
  if (cells?.length !== rows * cols || (style !== "walls" && style !== "blocks")) throw damaged;
  const start = fields.has("start") ? whole(fields.get("start")) : null;
  const goals = [...new Set(fields.get("goals")?.split(".").map(whole))];
  /** @type {Maze} */
  const maze = { rows, cols, style, cells, start, goals };
  return { maze, solver: fields.get("solver"), order: fields.get("order") };
}
