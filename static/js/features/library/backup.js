// All documents as one file, which opens again in any browser. docs/saving.md has the form.
import { newId } from "../../core/document.js";
import { revive, withoutBlobs, withParts } from "../../core/storage/records.js";
import { newestFirst, put, saved } from "../../core/storage/store.js";
import { keepOldCode, upgraded } from "../../core/storage/upgrade.js";
import { fromBase64, toBase64 } from "../../shared/base64.js";

const VERSION = 2;

/** @param {Saved} record */
async function asText(record) {
  const plain = await withoutBlobs(record);
  return JSON.stringify(
    await withParts(plain, (part) => (part instanceof Uint8Array ? { base64: toBase64(part) } : undefined)),
  );
}

export async function backup() {
  const lines = [];
  for (const record of newestFirst()) if (!record.deletedAt) lines.push(await asText(record));
  return new Blob([`{"savedMazes": ${VERSION}, "documents": [\n`, lines.join(",\n"), "\n]}\n"]);
}

/** Equal for two versions of a document that hold the same work. @param {Saved} record */
async function gistOf(record) {
  const { maze, text, files } = await revive(record);
  const fields = Object.entries(maze ?? {}).sort();
  return JSON.stringify([fields, text, files], (_, part) => (part instanceof Uint8Array ? toBase64(part) : part));
}

/** @param {Saved} record */
async function add(record) {
  const [gist, twin] = [await gistOf(record), saved.get(record.id)];
  const isTaken = twin && !twin.deletedAt;
  if (isTaken && gist === (await gistOf(twin).catch(() => ""))) return;
  put({ ...record, id: isTaken ? newId() : record.id, isSpare: false });
}

/** Adds a download's documents to those that are here, and overwrites nothing. Gives the number that could not be read. @param {File} file */
export async function restore(file) {
  const damaged = new Error("This file of saved mazes is damaged or cut short. Download it again.");
  const content = await new Response(file).json().catch(() => Promise.reject(damaged));
  if (content.savedMazes > VERSION) throw new Error("These mazes were saved by a newer Maze Solver. Reload to update.");
  const isOld = content.savedMazes < VERSION; // Version 1 has no dates, so its documents get the file's own.
  const records = isOld ? content.mazes : content.documents;
  if (!Array.isArray(records)) throw damaged;
  if (isOld) keepOldCode([content.code, content.otherCode].flat(), file.lastModified);
  let unreadable = 0;
  for (const [age, encoded] of records.entries()) {
    try {
      const record = await withParts(encoded, (part) =>
        part?.base64 === undefined ? undefined : fromBase64(part.base64),
      );
      await add(isOld ? upgraded(record, file.lastModified - age) : record);
    } catch {
      unreadable++;
    }
  }
  return unreadable;
}
