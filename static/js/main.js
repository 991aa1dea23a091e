// Wires the features together, and opens the first maze.
import * as model from "./document.js";
import { $, fillMenu } from "./dom.js";
import { catalogue, python } from "./engine.js";
import { arrival } from "./input/files.js";
import "./input/receiving.js";
import "./input/gestures.js";
import "./input/keyboard.js";
import { guarded, showError } from "./messages.js";
import { openWhenReady, readExample } from "./opening.js";
import "./panels/about.js";
import "./panels/compare.js";
import "./panels/library.js";
import { describeAlgorithm } from "./panels/make.js";
import "./panels/picture.js";
import "./panels/print.js";
import "./panels/save.js";
import "./panels/text.js";
import { describeSolver, setSolvers, solveAgain } from "./solving.js";
import { lastSaved, leaveUnsaved } from "./storage/autosave.js";
import { isMazeLink, readLink } from "./storage/link.js";
import { restoreSettings } from "./storage/settings.js";

/** @type {Maze | undefined} The maze that the address bar holds. */
let linked;

async function readFragment() {
  const { maze, solver, order } = await readLink(location.hash);
  await python.call("making.accept", { maze }).catch((error) => {
    throw new Error(`This link is damaged. ${error.message}`);
  });
  if (solver && Object.hasOwn((await catalogue).solvers, solver)) $("solver").value = solver;
  describeSolver(order);
  leaveUnsaved(maze);
  linked = maze;
  return { name: "Shared maze", maze };
}

const openLink = guarded(() => isMazeLink(location.hash) && openWhenReady(readFragment()));

/** Anything that the user opens in the meantime comes first. @param {Promise<Omit<Doc, "id"> | undefined>} coming */
async function openUnlessTaken(coming) {
  const doc = await coming.catch(showError);
  if (doc && !model.isOpen()) model.open(doc);
}

async function welcome() {
  const example = await readExample("welcome.txt");
  await arrival;
  leaveUnsaved(example.maze);
  return { ...example, name: "Welcome", source: undefined };
}

restoreSettings();
catalogue.then(({ solvers, generators }) => {
  setSolvers(solvers);
  fillMenu("algorithm", generators);
  restoreSettings();
  describeSolver($("order").value);
  describeAlgorithm();
  if ($("solver").value !== "shortest") solveAgain();
});

// Once the shared maze is changed or replaced, a reload must bring back the work and not the link.
model.on("settle", () => {
  if (!linked || (model.doc.maze === linked && !model.doc.edited)) return;
  history.replaceState(null, "", location.href.split("#")[0]);
  linked = undefined;
});
addEventListener("hashchange", openLink);

await openUnlessTaken(lastSaved());
await openLink();
if (!model.isOpen()) await openUnlessTaken(welcome());

// Only a built site has a manifest. A checkout stays uncached, so that an edit shows on the next reload.
if (document.querySelector("link[rel=manifest]"))
  navigator.serviceWorker?.register("service-worker.js").catch(console.warn);
