// The keys that work everywhere. The others go to the mode.
import * as model from "../document.js";
import { $, isTyping } from "../dom.js";
import { mode } from "../mode.js";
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
const PAGE_KEYS = {
  "?": () => $("help-dialog").showModal(),
  "+": () => zoom(1.5),
  "=": () => zoom(1.5),
  "-": () => zoom(1 / 1.5),
  0: fit,
};

document.addEventListener("keydown", (event) => {
  if (isTyping(event) || document.querySelector("dialog[open]") || event.altKey || !model.isOpen()) return;
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) {
    const button = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[key];
    if (!button) return;
    $(button).click();
  } else if (key in PAGE_KEYS) PAGE_KEYS[key]();
  else if (!mode().key?.(event)) return;
  event.preventDefault();
});

show(() => {
  const isLocked = ["play", "reading"].includes(mode().name);
  $("undo").disabled = isLocked || !model.canUndo();
  $("redo").disabled = isLocked || !model.canRedo();
});
$("undo").onclick = () => mode().undo?.() || model.undo();
$("redo").onclick = model.redo;
$("help").onclick = PAGE_KEYS["?"];
