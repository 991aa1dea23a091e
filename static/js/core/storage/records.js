// A document as it is stored, and back. docs/saving.md has the record.
export const VERSION = 3;
/** The page reads every record when it starts. A Blob is not read until it is needed, so larger arrays become Blobs. */
const LARGE_BYTES = 100_000;
const MOST_CELLS_CHECKED = 1_500_000;

/** @param {NewDoc & {id: string}} doc @param {number} savedAt @returns {Saved} */
export function recordOf({ stored, answer, maze, kind = "maze", ...fields }, savedAt) {
  return { ...fields, kind, maze: kind === "maze" ? maze : undefined, version: VERSION, savedAt };
}

/**
 * A copy of a record, with some of its parts changed.
 * @param {any} value
 * @param {(part: any) => unknown} change Gives undefined for a part to keep, or to look inside.
 * @returns {Promise<any>}
 */
export async function withParts(value, change) {
  const changed = await change(value);
  if (changed !== undefined || value?.constructor !== Object) return changed ?? value;
  const parts = Object.entries(value).map(async ([name, part]) => [name, await withParts(part, change)]);
  return Object.fromEntries(await Promise.all(parts));
}

/** @param {Blob} blob */
export const bytesIn = async (blob) => new Uint8Array(await blob.arrayBuffer());

/** @param {Saved} record @returns {Promise<Saved>} */
export const packed = (record) =>
  withParts(record, (part) => {
    if (part instanceof Uint8Array && part.length > LARGE_BYTES)
      return { asBlob: new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (part)]) };
  });

/** @param {Saved} record @returns {Promise<Saved>} */
export const withoutBlobs = (record) =>
  withParts(record, async (part) => {
    if (part?.asBlob instanceof Blob) return bytesIn(part.asBlob);
    if (part instanceof Blob) return { asBytes: await bytesIn(part), type: part.type };
  });

/** Reverses either of those, and shares no array with the record. @param {Saved} record @returns {Promise<Saved>} */
const unpacked = (record) =>
  withParts(record, (part) => {
    if (part instanceof Uint8Array) return part.slice();
    if (part?.asBlob instanceof Blob) return bytesIn(part.asBlob);
    if (part?.asBytes instanceof Uint8Array) return new Blob([part.asBytes], { type: part.type });
  });

/** Whether a maze from storage or from a link is one that can be drawn. Python checks it further. @param {Maze} maze */
export function isWhole({ rows, cols, style, shape, cells, ground, start, goals }) {
  if (!(cells instanceof Uint8Array) || !Array.isArray(goals) || !["walls", "blocks"].includes(style)) return false;
  const size = shape === "round" ? cells.length : rows * cols;
  /** @param {number} cell */
  const isFloor = (cell) => cell in cells && !(style === "blocks" && cells[cell]) && ground?.[cell] !== 0;
  const largest = style === "blocks" ? 1 : shape === "square" ? 3 : 255;
  return (
    [rows, cols].every((count) => Number.isInteger(count) && count > 0) &&
    [cells, ground ?? cells].every((array) => array instanceof Uint8Array && array.length === size) &&
    (size > MOST_CELLS_CHECKED || cells.every((cell) => cell <= largest)) &&
    [...goals, ...(start === null ? [] : [start])].every(isFloor)
  );
}

/** A record as a document to open. @param {Saved} record @returns {Promise<NewDoc>} */
export async function revive(record) {
  const subject = `The saved maze "${record.name}"`;
  if (record.version > VERSION) throw new Error(`${subject} was saved by a newer Maze Solver. Reload to update.`);
  const damaged = new Error(`${subject} is damaged in this browser's storage, and cannot be opened.`);
  const { version, savedAt, deletedAt, isSpare, ...doc } = await unpacked(record).catch(() => Promise.reject(damaged));
  if (doc.kind === "maze" && !(doc.maze && isWhole(doc.maze))) throw damaged;
  if (doc.kind === "code" && !doc.files?.[0]?.name) throw damaged;
  return Object.assign(doc, { stored: { savedAt, doc } });
}
