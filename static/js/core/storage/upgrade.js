// Brings what earlier releases stored into today's store. docs/saving.md has their forms.
// They had a database of their own, which is left in place: a tab that still runs one of them would block its upgrade.
import { newId, noMaze } from "../document.js";
import { VERSION } from "./records.js";
import { flush, openDatabase, put, ready, saved, settled, status } from "./store.js";

const OLD_STORES = ["entries", "mazes"];
const [OLD_CODE, OLD_OTHER_CODE] = ["mazesolver.v1.code", "mazesolver.v1.other-code"];

/** A record of version 1 or 2 as one of today's. @param {any} old @param {number} savedAt @returns {Saved} */
export function upgraded(old, savedAt) {
  const record = { ...old, kind: typeof old.text === "string" ? "unread" : "maze", version: VERSION, savedAt };
  if (old.maze) {
    const { shape, ground, diagonal } = noMaze();
    const cells = old.maze.cells instanceof Blob ? { asBlob: old.maze.cells } : old.maze.cells;
    record.maze = { shape, ground, diagonal, ...old.maze, cells };
  }
  for (const part of [record.source, record.picture]) {
    if (part?.file instanceof Uint8Array) part.file = new Blob([part.file]);
  }
  return record;
}

/** Code was kept as bare texts: the one in the editor, and then those that were put aside. @param {unknown[]} texts @param {number} savedAt */
export function keepOldCode(texts, savedAt) {
  for (const [age, text] of texts.entries()) {
    if (typeof text !== "string" || !text.trim()) continue;
    if ([...saved.values()].some(({ files, deletedAt }) => files?.[0].text === text && !deletedAt)) continue;
    const name = age ? `Other code ${age}` : "My code";
    const files = [{ name: "solver.py", text }];
    put({ id: newId(), kind: "code", name, files, edited: true, version: VERSION, savedAt: savedAt - age });
  }
}

async function takeOverMazes() {
  const database = await openDatabase("mazesolver", OLD_STORES);
  const reading = database.transaction(OLD_STORES);
  const [entries, records] = await Promise.all(OLD_STORES.map((name) => settled(reading.objectStore(name).getAll())));
  await ready;
  for (const record of records) {
    const {
      name = record.name,
      savedAt = Date.now(),
      edited,
      deletedAt,
      spare,
    } = entries.find(({ id }) => id === record.id) ?? {};
    const twin = saved.get(record.id);
    if (twin?.savedAt === savedAt) continue;
    const id = twin ? newId() : record.id;
    put({ ...upgraded(record, savedAt), id, name, edited: edited || record.edited, deletedAt, isSpare: spare });
  }
  await flush();
  if (records.length && !status.hasFailed) {
    const clearing = database.transaction(OLD_STORES, "readwrite");
    for (const name of OLD_STORES) for (const { id } of records) clearing.objectStore(name).delete(id);
  }
  database.close();
}

async function takeOverCode() {
  await ready;
  const [code, others] = [OLD_CODE, OLD_OTHER_CODE].map((key) => localStorage.getItem(key));
  const now = Date.now();
  keepOldCode([code], now); // By itself, since the list may be damaged.
  keepOldCode([code, ...JSON.parse(others ?? "[]")], now);
  await flush();
  if (!status.hasFailed) for (const key of [OLD_CODE, OLD_OTHER_CODE]) localStorage.removeItem(key);
}

/** Once this is done, the store is whole. Nothing old is deleted until it is written anew. Storage that is blocked has nothing to take over. */
export const takeOverOldStorage = () => Promise.allSettled([ready, takeOverMazes(), takeOverCode()]);
