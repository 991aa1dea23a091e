// The keys that work everywhere. The others go to the mode.
import * as model from "../document.js";
import { $, isTyping } from "../dom.js";
import { rows } from "../features.js";
import { mode, shows } from "../mode.js";
import { show } from "../state.js";
import { fit, zoom } from "../view/stage.js";

/** @type {Record<string, Point>} */
export const ARROWS = {
  ArrowUp: { x: 0, y: -1 },
  ArrowRight: { x: 1, y: 0 },
  ArrowDown: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
};

/** @type {Record<string, () => void>} */
const VIEW_KEYS = { "+": () => zoom(1.5), "=": () => zoom(1.5), "-": () => zoom(1 / 1.5), 0: fit };

/** The key's name in lower case. A letter of another alphabet counts as the Latin one in its place. @param {KeyboardEvent} event */
export function nameOf({ key, code }) {
  const isOtherAlphabet = code.startsWith("Key") && !/^[ -~]$/.test(key);
  return (isOtherAlphabet ? (code.at(-1) ?? "") : key).toLowerCase();
}

document.addEventListener("keydown", (event) => {
  if (isTyping(event) || document.querySelector("dialog[open]") || event.altKey || !model.isOpen()) return;
  const key = nameOf(event);
  const button = Object.values(rows)
    .flatMap(({ buttons = [] }) => buttons)
    .find((each) => each.key === key);
  if (event.ctrlKey || event.metaKey) {
    const id = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[key];
    if (!id) return;
    $(id).click();
  } else if (button) $(button.id).click();
  else if (key in VIEW_KEYS) VIEW_KEYS[key]();
  else if (!mode().key?.(event)) return;
  event.preventDefault();
});

show(() => {
  const isLocked = !shows("undo") && !mode().holds; // A passing mode ends when the maze changes.
  $("undo").disabled = isLocked || !model.canUndo();
  $("redo").disabled = isLocked || !model.canRedo();
});
$("undo").onclick = () => mode().undo?.() || model.undo();
$("redo").onclick = model.redo;
