// The tabs beside the maze: Solve, and one for each feature that asks for it.
import * as model from "./document.js";
import { $, el } from "./dom.js";
import { hasFeature, load, loaded, rows } from "./features.js";
import { mode, shows } from "./mode.js";
import { closeUnread } from "./opening.js";
import { guarded, latestOnly, set, show, state } from "./state.js";
import { session } from "./storage/settings.js";

const nextSignal = latestOnly();

/** @param {string} name */
export async function showTab(name) {
  const [signal, tab] = [nextSignal(), hasFeature(name) ? name : "solve"];
  if (hasFeature(tab)) await load(tab);
  signal.throwIfAborted();
  session("tab", tab);
  document.querySelector("aside")?.scrollTo(0, 0);
  set({ tab, passing: null, pointer: {}, isSheetAway: false });
}

/** @param {string} name */
async function choose(name) {
  const [isAgain, wasAway] = [name === state.tab, state.isSheetAway];
  await showTab(name);
  set({ isSheetAway: isAgain && !wasAway });
  if (model.doc.kind === "unread" && !isAgain) await closeUnread();
  mode().focus?.();
}

show(() => {
  document.body.dataset.tab = state.tab;
  // A question, or a file that did not open, needs the sheet.
  document.body.classList.toggle("sheet-away", state.isSheetAway && shows("panel"));
});

export function addTabs() {
  const labels = { solve: "Solve", ...Object.fromEntries(Object.entries(rows).map(([name, row]) => [name, row.tab])) };
  const tabs = Object.entries(labels).filter(([, label]) => label);
  for (const [index, [name, label]] of tabs.entries()) {
    const tab = el("button", { id: `${name}-tab`, type: "button", onclick: guarded(() => choose(name)) }, label);
    tab.setAttribute("role", "tab");
    // Arrows only move the focus: passing over a tab must not show a puzzle's solution.
    tab.onkeydown = (event) => {
      const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!way) return;
      event.stopPropagation();
      const [neighbour] = tabs[(index + way + tabs.length) % tabs.length];
      $(`${neighbour}-tab`).focus();
    };
    $("tabs").append(tab);
    show(() => {
      const isChosen = name === state.tab;
      tab.setAttribute("aria-selected", String(isChosen));
      tab.tabIndex = isChosen ? 0 : -1;
      if (isChosen) tab.setAttribute("aria-controls", `${name}-panel`);
      const isUsable = shows("panel") || (shows("asking") && loaded[name]?.worksWhileAsking?.());
      $(`${name}-panel`)?.toggleAttribute("hidden", !isChosen || !isUsable);
    });
  }
}
