// The user's choices, as strings. A control marked data-setting shows one and changes it.
// Each has its own key in storage, so two tabs do not undo each other.
import * as model from "../document.js";
import { $, fillMenu } from "../dom.js";
import { notify, show } from "../state.js";

const PREFIX = "mazesolver.v1.";
const CODE = ["code", "other-code"];

/** @type {Map<string, string | null>} */
const known = new Map();
/** The settings whose latest value the browser would not store. @type {Set<string>} */
const unstored = new Set();
export const isCodeUnsaved = () => CODE.some((id) => unstored.has(id));

/** A shared maze brings a solver of its own, which holds for that maze alone. @param {string} id @returns {string | null} */
export function setting(id) {
  if (!known.has(id)) {
    try {
      known.set(id, localStorage.getItem(PREFIX + id));
    } catch {
      known.set(id, null); // The first attempt to save will say so.
    }
  }
  return model.doc.choice?.[id] ?? known.get(id) ?? null;
}

/** @param {string} id @param {string} value */
export function choose(id, value) {
  if (model.doc.choice && id in model.doc.choice)
    return model.describe({ choice: { ...model.doc.choice, [id]: value } });
  known.set(id, value);
  try {
    localStorage.setItem(PREFIX + id, value);
    unstored.delete(id);
  } catch {
    unstored.add(id);
  }
  notify();
}

/** Puts a setting in its control. A menu that does not offer it shows its first choice. @param {string} id */
function reflect(id) {
  const [control, value] = [$(id), setting(id)];
  if (control.type === "checkbox") control.checked = value === null ? control.defaultChecked : value === "true";
  else if (!control.options) {
    if (control !== document.activeElement) control.value = value ?? control.defaultValue;
  } else {
    const options = [...control.options];
    const chosen = options.find((option) => option.value === value) ?? options.find((option) => option.defaultSelected);
    control.value = (chosen ?? options[0])?.value;
  }
}

/** `fillMenu`, for a menu that shows a setting. @type {typeof fillMenu} */
export function offer(id, table, isOffered) {
  fillMenu(id, table, isOffered);
  reflect(id);
}

show(() => {
  for (const { id } of document.querySelectorAll("[data-setting]")) reflect(id);
});

// Views read the other controls directly, so any input is a change of state.
document.addEventListener("input", ({ target }) => {
  const control = /** @type {HTMLInputElement} */ (target);
  if (control.matches("[data-setting]"))
    choose(control.id, control.type === "checkbox" ? `${control.checked}` : control.value);
  notify();
});

// Code is work, so all tabs show the one copy: an old one must not be typed into and saved over it.
window.addEventListener("storage", ({ key }) => {
  for (const id of CODE) if (key === PREFIX + id) known.delete(id);
  notify();
});
