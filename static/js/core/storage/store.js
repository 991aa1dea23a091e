// Every document that is kept: mazes, unread text and code. The page reads `saved`, and changes it through `put` and
// `remove`. One writer copies each change to IndexedDB, and tells the other tabs. docs/saving.md has the record.
import { newId } from "../document.js";
import { notify } from "../state.js";
import { packed, withoutBlobs } from "./records.js";

const STORE = "documents";

/** @type {Map<string, Saved>} It stays true for this visit even where the browser stores nothing. */
export const saved = new Map();
/** @type {Set<string>} The ids whose latest change is not written yet. */
export const unwritten = new Set();
/** `edition` goes up with every change of `saved`. */
export const status = { edition: 0, hasFailed: false };

/** @type {Map<string, number>} For each record in IndexedDB, its `savedAt` as this tab last saw it. */
const lastSeen = new Map();
const otherTabs = new BroadcastChannel("mazesolver");
let timer = 0;
let writing = Promise.resolve();

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
export const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {string} name @param {string[]} stores */
export async function openDatabase(name, stores) {
  const request = indexedDB.open(name, 1);
  request.onupgradeneeded = () => {
    for (const store of stores) request.result.createObjectStore(store, { keyPath: "id" });
  };
  return settled(request);
}

const database = openDatabase("mazesolver.documents", [STORE]);

function changed() {
  status.edition++;
  notify();
}

/** Takes in what IndexedDB holds, except where this tab has something newer. @param {string} [id] Without one, all. */
async function refresh(id) {
  /** @type {Saved[]} */
  const records = await settled((await database).transaction(STORE).objectStore(STORE).getAll(id));
  if (id && !unwritten.has(id)) saved.delete(id);
  for (const record of records.filter((each) => !unwritten.has(each.id))) {
    saved.set(record.id, record);
    lastSeen.set(record.id, record.savedAt);
  }
  changed();
}

/** Blocked storage is reported by the first write. */
export const ready = refresh().catch(() => {});
otherTabs.onmessage = ({ data }) => refresh(data);

/** If another tab has saved the same document at the same moment, its version is kept too. @param {string} id @param {Saved} [record] */
async function write(id, record) {
  const transaction = (await database).transaction(STORE, "readwrite");
  const store = transaction.objectStore(STORE);
  const done = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  /** @type {Saved | undefined} */
  const found = await settled(store.get(id));
  const isTheirs = found && found.savedAt !== lastSeen.get(id) && found.savedAt !== record?.savedAt;
  const copy = isTheirs ? { ...found, id: newId() } : undefined;
  if (copy) store.put(copy);
  if (record) store.put(record);
  else store.delete(id);
  await done;
  if (record) lastSeen.set(id, record.savedAt);
  otherTabs.postMessage(id);
  if (!copy) return;
  otherTabs.postMessage(copy.id);
  await refresh(copy.id);
}

async function writeAll() {
  let hasFailed = false;
  for (const id of [...unwritten]) {
    const record = saved.get(id);
    try {
      const light = record && (await packed(record));
      // Safari refuses Blobs in a private window.
      await write(id, light).catch(async () => write(id, record && (await withoutBlobs(record))));
      if (saved.get(id) !== record) continue;
      unwritten.delete(id);
      if (light) saved.set(id, light); // It holds no large array, so the maze's memory can go.
    } catch {
      hasFailed = true; // It is tried again with the next change.
    }
  }
  status.hasFailed = hasFailed;
  notify();
}

/** Writes all that is waiting. */
export function flush() {
  clearTimeout(timer);
  writing = writing.then(writeAll);
  return writing;
}

/** @param {string} id @param {number} delay */
function writeSoon(id, delay) {
  unwritten.add(id);
  clearTimeout(timer);
  timer = setTimeout(flush, delay);
  changed();
}

/** @param {Saved} record @param {number} [delay] Milliseconds to wait for another change. */
export function put(record, delay = 0) {
  saved.set(record.id, record);
  writeSoon(record.id, delay);
}

/** @param {string} id */
export function remove(id) {
  saved.delete(id);
  writeSoon(id, 0);
}

/** What the user has named, deleted or brought back is no longer spare. @param {string} id @param {Partial<Saved>} change */
export function amend(id, change) {
  const record = saved.get(id);
  if (record) put({ ...record, ...change, isSpare: false });
}

export const newestFirst = () => [...saved.values()].sort((a, b) => b.savedAt - a.savedAt);
