// Wires the features together, opens the first maze, and keeps the address bar in step with it.
import "./messages.js";
import "./input/files.js";
import "./input/gestures.js";
import "./input/keyboard.js";
import "./panels/about.js";
import "./panels/make.js";
import "./panels/print.js";
import * as model from "./document.js";
import { $ } from "./dom.js";
import { catalogue } from "./engine.js";
import { showTab } from "./mode.js";
import "./modes/edit.js";
import { showFailure, showText } from "./modes/reading.js";
import { fetchOurs, openWhenReady, readExample } from "./opening.js";
import { Cancelled, guarded, set, state, when } from "./state.js";
import { session, shownHere } from "./storage/autosave.js";
import { load, savedMazes } from "./storage/library.js";
import { isMazeLink, readLink } from "./storage/link.js";
import { prepareBoard } from "./view/board.js";

/** The buttons whose code is fetched when they are first pressed. @type {Record<string, () => Promise<unknown>>} */
const ON_DEMAND = {
  library: async () => (await import("./panels/library.js")).showLibrary(),
  save: async () => (await import("./panels/save.js")).showSave(),
  share: async () => (await import("./panels/share.js")).showLinks(),
  printout: async () => (await import("./panels/share.js")).showPrintout(),
  watch: async () => (await import("./players.js")).watchSearch(),
  book: async () => (await import("./panels/book.js")).showBook(),
  compare: async () => (await import("./panels/compare.js")).showComparison(),
};
for (const [id, action] of Object.entries(ON_DEMAND)) $(id).onclick = guarded(action);

/** Set-up has worked out its answer with the real solver, so it shows before Python has loaded. @returns {Promise<NewDoc>} */
async function welcome() {
  const given = await fetchOurs("static/vendor/welcome.json").then(
    (response) => response.json(),
    () => null,
  );
  const maze = given
    ? { ...given.maze, cells: Uint8Array.from(given.maze.cells) }
    : (await readExample("welcome.txt")).maze;
  return { name: "Welcome", maze, answer: given?.answer, isWelcome: true };
}

/** The maze that this tab had before a reload; in a new tab, the latest from any; else the welcome. */
async function usualMaze() {
  const entries = (await savedMazes()).filter(({ rows, deletedAt }) => rows && !deletedAt);
  const entry = entries.find(({ id }) => id === shownHere()) ?? entries[0];
  const saved = entry && (await load(entry).catch((trouble) => set({ trouble })));
  const doc = saved && "maze" in saved ? saved : await welcome();
  await prepareBoard(doc.maze);
  return doc;
}

/** The user's own maze, for when Back leaves a shared one. @type {Doc | undefined} */
let own;

function showAddress() {
  const { link, changed } = model.doc;
  const fragment = (!changed && link) || "";
  // Once the shared maze is changed or replaced, a reload must bring back the work and not the link.
  if (fragment !== location.hash) history.replaceState(null, "", location.href.split("#")[0] + fragment);
  if (!link) own = model.doc;
}

/** A game in progress on this link goes on after a reload. @param {string} fragment */
async function linked(fragment) {
  const entry = !model.isOpen() && (await savedMazes()).find(({ id }) => id === shownHere());
  const saved = entry ? /** @type {Doc} */ (await load(entry).catch(() => ({}))) : undefined;
  return saved?.link === fragment && !saved.changed ? saved : readLink(fragment);
}

const followAddress = guarded(async () => {
  if (!isMazeLink(location.hash)) return model.doc.link && openWhenReady(own ? Promise.resolve(own) : usualMaze());
  try {
    await openWhenReady(linked(location.hash), "the link");
  } catch (error) {
    if (error instanceof Cancelled) return;
    showAddress();
    showFailure("Shared maze", /** @type {Error} */ (error));
  }
});

const start = guarded(async () => {
  await showTab(session("tab") ?? "solve");
  when(
    () => [state.tab],
    () => session("tab", state.tab),
  );
  const draft = (await savedMazes()).find(({ id, rows }) => id === shownHere() && !rows);
  await followAddress();
  const doc = model.isOpen() || (await usualMaze());
  if (doc !== true && !model.isOpen()) model.open(doc); // Anything that the user has opened meanwhile comes first.
  if (draft && !state.passing) await showText(/** @type {Draft} */ (await load(draft)));
});

when(() => model.isOpen() && [model.doc, model.doc.changed], showAddress);
addEventListener("popstate", followAddress);
start();

// Only a built site has a manifest. A checkout stays uncached, so that an edit shows on the next reload.
catalogue.then(async () => {
  if (!document.querySelector("link[rel=manifest]") || !navigator.serviceWorker) return;
  await navigator.serviceWorker.register("service-worker.js").catch(console.warn);
  await navigator.serviceWorker.ready;
  $("offline").hidden = false;
});
