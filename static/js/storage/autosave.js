// Saves the work after every change, and says so for as long as it cannot.
import * as model from "../document.js";
import { $ } from "../dom.js";
import { notify, show, when } from "../state.js";
import { isLarge, store, tidy } from "./library.js";
import { isCodeUnsaved } from "./settings.js";

const SLOW_DELAY_MS = 800;
const SMALL_MAZE = 20_000; // Each move of a game stores the whole maze again.

/** @type {Set<Doc | Draft>} Work whose latest state is not stored yet. */
const unsaved = new Set();
/** @type {Doc | Draft | null} */
let writing = null;
let hasFailed = false;
let timer = 0;
/** @type {boolean | undefined} Whether the browser has promised not to clear our storage; unknown until asked. */
export let isLasting;

/** What this tab remembers across a reload. @param {"open" | "tab"} key @param {string} [value] */
export function session(key, value) {
  try {
    if (value) sessionStorage.setItem(`mazesolver.${key}`, value);
    return sessionStorage.getItem(`mazesolver.${key}`);
  } catch {
    return null;
  }
}

/** The saved work that this tab shows. @param {string} [id] */
export const shownHere = (id) => session("open", id);

async function flush() {
  clearTimeout(timer);
  if (writing || !unsaved.size) return;
  /** @type {(Doc | Draft)[]} */
  const failed = [];
  // This also meets the work that is added while it waits.
  for (const work of unsaved) {
    const { id } = work;
    unsaved.delete(work);
    writing = work;
    await store(work).catch(() => failed.push(work));
    if (shownHere() === id) shownHere(work.id);
  }
  writing = null;
  for (const work of failed) if (work.edited) unsaved.add(work);
  hasFailed = failed.length > 0;
  notify();
  await tidy().catch(console.warn);
}

/** @param {Doc | Draft} work @param {boolean} [isSlow] Whether to wait for a pause in the changes. */
export async function keep(work, isSlow = false) {
  shownHere(work.id);
  work.stored ??= {};
  unsaved.add(work);
  clearTimeout(timer);
  if (isSlow) timer = setTimeout(flush, SLOW_DELAY_MS);
  else flush();
  if (!work.edited || isLasting !== undefined) return;
  isLasting = true; // Until the browser has answered, which may take a question to the user.
  isLasting = Boolean(await navigator.storage?.persist().catch(() => false));
  notify();
}

/** @type {Doc | undefined} */
let last;
let lastRevision = 0;
when(
  () => model.isSettled() && [model.revision, model.doc.name, model.doc.choice, model.doc.game],
  () => {
    const { doc } = model;
    const [isJustOpened, isMove] = [doc !== last, doc === last && model.revision === lastRevision];
    [last, lastRevision] = [doc, model.revision];
    // Opening what is stored already, the welcome or a link must not put it ahead of the user's own work.
    if (isJustOpened && doc.stored?.work === doc) shownHere(doc.id);
    else if (doc.edited || doc.stored || doc.game || !(doc.link || doc.isWelcome))
      keep(doc, isLarge(doc.maze) || (isMove && doc.maze.cells.length > SMALL_MAZE));
    else if (doc.isWelcome) shownHere(doc.id);
  },
);

show(() => {
  $("storage-off").hidden = !hasFailed && !isCodeUnsaved();
});
document.addEventListener("visibilitychange", flush);
addEventListener("beforeunload", (event) => {
  flush();
  if (!isCodeUnsaved() && ![writing, ...unsaved].some((work) => work?.edited)) return;
  event.preventDefault();
  event.returnValue = true; // Chrome before 119 needs this.
});
