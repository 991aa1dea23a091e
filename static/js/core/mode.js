// What the user is doing with the maze. A mode says what the canvas and the status line show, and what a press or a
// key does. There is one at a time, and it follows from the document, the tab and the features.
import * as model from "./document.js";
import { setText } from "./dom.js";
import { loaded, rows } from "./features.js";
import { set, show, state } from "./state.js";
import { STATES } from "./view/palette.js";

/** @type {Mode} The maze is out of sight meanwhile, so that nothing of it is taken for the answer. */
const UNREAD = {
  name: "unread",
  shows: [],
  scenes: () => [],
  status() {
    const { fault, text } = model.doc;
    if (!fault) return ["Type or paste a maze,", " then read it."];
    return ["Not opened.", text === undefined ? "" : " Mend the text, then read it again."];
  },
};

/** @type {Mode} While the file's reading is in doubt, nothing may be made of its provisional maze. */
const ASKING = {
  name: "asking",
  shows: ["maze", "undo"],
  scenes: () => [{ shade: model.doc.source?.doubtful, shadeAs: STATES.doubtful }],
  status: () => ["One question first.", " The answer depends on how the file is read."],
};

/** The mode when nothing else applies. edit.js fills it in, because its tools ask this file for the mode. */
export const usualMode = /** @type {Mode} */ ({});

/** @returns {Mode} */
export function mode() {
  if (model.doc.kind === "unread") return UNREAD;
  if (model.doc.source?.question) return ASKING;
  if (state.passing?.holds?.() === false) state.passing = null;
  if (state.passing) return state.passing;
  for (const name in rows) {
    const own = loaded[name]?.mode?.();
    if (own) return own;
  }
  return usualMode;
}

/** Whether the mode has this name, or shows this part of the page. @param {string} word */
export const shows = (word) => mode().name === word || mode().shows.includes(word);

/** What is on the canvas: the maze, or what a mode shows in its place. */
export const subject = () => mode().backdrop?.().subject ?? model.doc.maze;

/** Lays a mode over the others for a while. @param {Mode | null} passing Null ends it. */
export const enter = (passing) => set({ passing, pointer: {}, trouble: null });

show(() => {
  const current = mode();
  const words = [current.name, ...current.shows];
  if (document.body.dataset.mode !== current.name) document.body.dataset.mode = current.name;
  for (const element of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-when]"))) {
    element.toggleAttribute("hidden", !element.dataset.when?.split(" ").some((word) => words.includes(word)));
  }
  const [headline, detail = ""] = state.opening ? ["Opening", ` ${state.opening}…`] : current.status();
  setText("headline", headline);
  setText("detail", detail);
});
