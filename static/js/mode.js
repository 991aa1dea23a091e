// What the user is doing with the maze: edit, watch, play, check or reading. A mode says what the canvas and the
// status line show, and what a press or a key does. Each tab has one, and another may lie over it for a while.
import { $, setText } from "./dom.js";
import { guarded, notify, set, show, state } from "./state.js";

/** @type {Record<string, () => Promise<{mode: Mode}>>} */
const TABS = {
  solve: () => import("./modes/edit.js"),
  make: () => import("./modes/edit.js"),
  play: () => import("./modes/play.js"),
  check: () => import("./modes/check.js"),
};
/** @type {Record<string, Mode>} */
const loaded = {};
/** @type {Mode} Until the tab's own code has arrived. */
const WAITING = { name: "waiting", scenes: () => [{}], status: () => ["Loading…"] };

export function mode() {
  if (state.passing?.holds?.() === false) state.passing = null;
  return state.passing ?? loaded[state.tab] ?? WAITING;
}

/** @param {Mode | null} passing Null goes back to the tab's own mode. */
export const enter = (passing) => set({ passing, pointer: {}, trouble: null });

/** @param {string} tab */
export async function showTab(tab) {
  set({ tab, passing: null, pointer: {} });
  loaded[tab] ??= (
    await TABS[tab]().catch(() => {
      throw new Error("Part of the page could not be downloaded. Check your connection, then reload.");
    })
  ).mode;
  notify();
}

const names = Object.keys(TABS);
for (const [index, name] of names.entries()) {
  $(`${name}-tab`).onclick = guarded(async () => {
    if (mode().name === "reading") enter(null);
    await showTab(name);
    mode().focus?.();
  });
  $(`${name}-tab`).onkeydown = guarded((event) => {
    const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!way) return;
    event.stopPropagation();
    const next = names[(index + way + names.length) % names.length];
    $(`${next}-tab`).focus();
    return showTab(next);
  });
}

show(() => {
  const { name } = mode();
  document.body.dataset.mode = name;
  for (const element of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-modes]"))) {
    element.hidden = !element.dataset.modes?.split(" ").includes(name);
  }
  for (const tab of names) {
    $(`${tab}-panel`).hidden = tab !== state.tab || name === "reading" || !loaded[tab];
    $(`${tab}-tab`).setAttribute("aria-selected", String(tab === state.tab));
    $(`${tab}-tab`).tabIndex = tab === state.tab ? 0 : -1;
  }
  const [headline, detail = ""] = state.opening ? ["Opening", ` ${state.opening}…`] : mode().status();
  setText("headline", headline);
  setText("detail", detail);
});
