// Puts the core together, and opens the first maze.
import "./about.js";
import "./edit.js";
import "./input/files.js";
import "./input/gestures.js";
import "./input/keyboard.js";
import "./messages.js";
import "./storage/autosave.js";
import * as model from "./document.js";
import { $ } from "./dom.js";
import { catalogue } from "./engine.js";
import { addFeatures, load, rows } from "./features.js";
import { openUsual } from "./opening.js";
import { guarded } from "./state.js";
import { session } from "./storage/settings.js";
import { takeOverOldStorage } from "./storage/upgrade.js";
import { addTabs, showTab } from "./tabs.js";

async function followAddress() {
  const fragment = location.hash;
  const name = Object.keys(rows).find((each) => rows[each].address?.test(fragment));
  if (name) await (await load(name)).openAddress?.(fragment);
}

async function openFirst() {
  await Promise.all([takeOverOldStorage(), guarded(showTab)(session("tab") ?? "solve")]);
  await guarded(followAddress)();
  if (!model.isOpen()) await openUsual();
}

/** Only a built site has a manifest. A checkout stays uncached, so that an edit shows on the next reload. */
async function workOffline() {
  if (!document.querySelector("link[rel=manifest]") || !navigator.serviceWorker) return;
  await navigator.serviceWorker.register("service-worker.js").catch(console.warn);
  await navigator.serviceWorker.ready;
  $("offline").hidden = false;
}

/** @param {Record<string, FeatureRow>} features */
export function start(features) {
  addFeatures(features);
  addTabs();
  addEventListener("popstate", guarded(followAddress));
  guarded(openFirst)();
  catalogue.then(workOffline);
}
