// Remembers each control that is marked data-setting. Each has its own key, so two tabs do not undo each other.
import { $ } from "../dom.js";
import { showError } from "../messages.js";

const PREFIX = "mazesolver.v1.";
const controls = [...document.querySelectorAll("[data-setting]")].map(({ id }) => $(id));
/** The controls that the user has set since the page opened. */
const touched = new Set();
let warned = false;

/** Says once that the browser will not store our work. */
export function warnUnsaved() {
  if (!warned) showError("Autosave is off: this browser's storage is full or blocked. Use Save to keep your work.");
  warned = true;
}

/** @param {HTMLInputElement} control */
export function remember(control) {
  touched.add(control);
  try {
    localStorage.setItem(PREFIX + control.id, control.type === "checkbox" ? String(control.checked) : control.value);
  } catch {
    warnUnsaved();
  }
}

/** Safe to repeat, as it must be once Python has filled the menus. */
export function restoreSettings() {
  for (const control of controls.filter((each) => !touched.has(each))) {
    let value = null;
    try {
      value = localStorage.getItem(PREFIX + control.id);
    } catch {
      return; // The first attempt to save will say so.
    }
    if (value === null) continue;
    if (control.type === "checkbox") control.checked = value === "true";
    else if (!control.options || [...control.options].some((option) => option.value === value)) control.value = value;
  }
}

for (const control of controls) control.addEventListener("input", () => remember(control));
// Code is work, so all tabs show the one copy: an old one must not be typed into and saved over it.
window.addEventListener("storage", ({ key, newValue }) => {
  if (key === `${PREFIX}code` && newValue !== null) $("code").value = newValue;
});
// Choosing a solver also sets the order, without an event of its own.
document.addEventListener("change", ({ target }) => target === $("solver") && remember($("order")));
