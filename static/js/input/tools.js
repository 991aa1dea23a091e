// The chosen tool. A maze that lacks an end gets the tool that places it.
import * as model from "../document.js";

const buttons = [.../** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("[name=tool]"))];
let asking = false;

export const tool = () => buttons.find((button) => button.checked)?.value ?? "wall";

/** @param {boolean} isNew Whether another document has just been opened. */
function suggest(isNew) {
  const { maze, picture } = model.doc;
  const missing = maze.start === null ? "start" : maze.goals.length ? null : "goal";
  if (isNew || asking) {
    // A stray touch on a photo should move it, and not paint on it.
    const wanted = missing ?? (picture?.terrain ? "pan" : "wall");
    for (const button of buttons) button.checked = button.value === wanted;
    asking = missing !== null;
  }
}

model.on("open", () => suggest(true));
model.on("settle", () => suggest(false));
for (const button of buttons) {
  button.addEventListener("change", () => {
    asking = false;
  });
}
