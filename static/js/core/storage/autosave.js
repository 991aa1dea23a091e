// Keeps the open document after every change, makes room, and says so for as long as the browser stores nothing.
import * as model from "../document.js";
import { $ } from "../dom.js";
import { notify, show, when } from "../state.js";
import { recordOf } from "./records.js";
import { session } from "./settings.js";
import { flush, newestFirst, put, remove, saved, status, unwritten } from "./store.js";

export const SPARE_KEPT = 8;
const DELETED_KEPT_MS = 7 * 24 * 3600_000;
const [LARGE_MAZE, LARGE_MAZE_DELAY_MS] = [5_000, 800]; // Each edit, and each move of a game, stores the whole maze.

/** Whether the browser has promised not to clear our storage; unknown until there is work to keep. @type {boolean | undefined} */
export let isLasting;

/** Only a file that was only opened can be opened again, so only those make room. A list of them counts as one. */
function makeRoom() {
  const recent = new Set();
  for (const { id, member, isSpare, deletedAt } of newestFirst()) {
    const group = member?.list ?? id;
    if (isSpare && recent.size < SPARE_KEPT) recent.add(group);
    if (isSpare && !recent.has(group)) remove(id);
    if (deletedAt && Date.now() - deletedAt > DELETED_KEPT_MS) remove(id);
  }
}

/** It replaces only the version that it came from. If another has been saved since, it becomes a copy. @param {Doc} doc */
export function keep(doc, delay = 0) {
  const last = saved.get(doc.id);
  if (last && last.savedAt !== doc.stored?.savedAt) Object.assign(doc, { id: model.newId(), stored: undefined });
  const savedAt = Math.max(Date.now(), (last?.savedAt ?? 0) + 1);
  const hasWork = doc.edited || doc.game || Object.keys(doc.source?.options ?? doc.options ?? {}).length;
  const isSpare = Boolean(doc.isFile && !hasWork && (!last || last.isSpare));
  // The record has the name, since a rename cannot reach the copies that the history and other tabs hold.
  put({ ...recordOf(doc, savedAt), name: last?.name ?? doc.name, isSpare }, delay);
  doc.stored = Object.assign(doc.stored ?? {}, { savedAt, doc });
  if (!last) makeRoom();
}

/** The welcome, a link, and text that is only being looked at must not come ahead of the user's own work. @param {Doc} doc */
function isWorthKeeping(doc) {
  if (doc.edited || doc.game || doc.stored) return true;
  return doc.kind === "unread" ? Boolean(doc.fault && doc.text) : !doc.link && !doc.isWelcome;
}

/** @type {Doc | undefined} */
let lastKept;
when(
  () => model.isSettled() && [model.revision, model.doc.edited, model.doc.choice, model.doc.game, model.doc.text],
  () => {
    const { doc } = model;
    const isStoredAlready = doc !== lastKept && doc.stored?.doc === doc;
    const isLarge = (doc.text ?? doc.maze.cells).length > LARGE_MAZE;
    lastKept = doc;
    if (isWorthKeeping(doc) && !isStoredAlready) keep(doc, isLarge ? LARGE_MAZE_DELAY_MS : 0);
    if (doc.stored || doc.isWelcome) session("open", doc.id);
  },
);

when(
  () => Boolean(model.doc.edited) && isLasting === undefined && [],
  async () => {
    isLasting = Boolean(await navigator.storage?.persist().catch(() => false));
    notify();
  },
);

show(() => {
  const name = saved.get(model.doc.id)?.name;
  if (name !== undefined && name !== model.doc.name) model.describe({ name });
  $("storage-off").hidden = !status.hasFailed;
  $("fleeting").hidden = !model.doc.edited || isLasting !== false || status.hasFailed;
});

document.addEventListener("visibilitychange", flush);
addEventListener("beforeunload", (event) => {
  flush();
  const waiting = [...unwritten].flatMap((id) => saved.get(id) ?? []);
  if (!waiting.some((record) => (status.hasFailed ? !record.isSpare : record.edited))) return;
  event.preventDefault();
  event.returnValue = true; // Chrome before 119 needs this.
});
