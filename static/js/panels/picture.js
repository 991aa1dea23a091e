// The controls that correct how a picture was read.
import * as model from "../document.js";
import { $ } from "../dom.js";
import { openWhenReady, readFile } from "../opening.js";
import { guarded, show, state } from "../state.js";

/** @param {PictureOptions} change */
async function readAgain(change) {
  const { name, picture, maze: old, row } = model.doc;
  const { invert, findGrid, file } = /** @type {Picture} */ (picture);
  const next = await readFile(new File([file], name, { type: file.type }), { invert, findGrid, ...change });
  const { maze } = next;
  // The user's own ends are worth more than a fresh guess, wherever the cells still line up.
  if (
    maze.rows === old.rows &&
    maze.cols === old.cols &&
    old.start !== null &&
    old.goals.length &&
    !("invert" in change)
  ) {
    Object.assign(maze, { start: old.start, goals: old.goals });
    if (maze.style === "blocks") for (const end of [old.start, ...old.goals]) maze.cells[end] = 0;
  }
  $("show-walls").checked = true;
  return { ...next, row };
}

/** @param {string} id @param {() => PictureOptions} change */
function correctsWith(id, change) {
  $(id).oninput = guarded(() => openWhenReady(readAgain(change()), model.doc.name));
}
correctsWith("invert", () => ({ invert: $("invert").checked }));
correctsWith("on-pixels", () => ({ findGrid: !$("on-pixels").checked }));
correctsWith("threshold", () => ({ threshold: $("threshold").valueAsNumber }));

show(() => {
  const { picture } = model.doc;
  $("picture").hidden = !picture;
  document.body.classList.toggle("on-pixels", Boolean(picture?.terrain));
  if (!picture) $("show-walls").checked = false;
  if (!picture || state.opening) return;
  $("invert").checked = picture.invert;
  $("on-pixels").checked = Boolean(picture.terrain);
  $("threshold").value = String(picture.threshold);
});
