// The user's choices, as strings. A control marked data-setting shows the one of its id, and changes it. Code asks
// here, and never reads the control. With data-setting="visit", the choice is forgotten when the page closes.
import * as model from "../document.js";
import { $, fillMenu } from "../dom.js";
import { notify, show } from "../state.js";

const PREFIX = "mazesolver.v1."; // Each has a key of its own, so two tabs do not undo each other.

/** @type {Map<string, string | null>} */
const known = new Map();

/**
 * Reads a key, after writing it if a value is given. Where storage is blocked, it holds for this visit.
 * @param {"localStorage" | "sessionStorage"} area @param {string} key @param {string} [value]
 */
function stored(area, key, value) {
  if (value !== undefined) known.set(key, value);
  try {
    if (value !== undefined) window[area].setItem(key, value);
    else if (!known.has(key)) known.set(key, window[area].getItem(key));
  } catch {}
  return known.get(key) ?? null;
}

/** What this tab remembers across a reload. @param {string} key @param {string} [value] */
export const session = (key, value) => stored("sessionStorage", `mazesolver.${key}`, value);

/** What the markup gives a control. @param {string} id */
function defaultOf(id) {
  const control = $(id);
  if (control?.type === "checkbox") return String(control.defaultChecked);
  return control?.defaultValue ?? control?.querySelector("[selected], [checked]")?.getAttribute("value") ?? "";
}

/** A shared maze brings a solver of its own, which holds for that maze alone. @param {string} id */
export const setting = (id) => model.doc.choice?.[id] ?? stored("localStorage", PREFIX + id) ?? defaultOf(id);

/** @param {string} id */
export const isOn = (id) => setting(id) === "true";

/** @param {string} id @param {string} value */
export function choose(id, value) {
  const { choice } = model.doc;
  if (choice && id in choice) model.describe({ choice: { ...choice, [id]: value } });
  else if ($(id)?.dataset.setting === "visit") known.set(PREFIX + id, value);
  else stored("localStorage", PREFIX + id, value);
  notify();
}

/** Puts a setting in its control. A menu that does not offer it shows its first choice. @param {string} id */
function reflect(id) {
  const [control, value] = [$(id), setting(id)];
  if (control.type === "checkbox") control.checked = value === "true";
  else if (control.type === "fieldset")
    for (const radio of control.querySelectorAll("input")) radio.checked = radio.value === value;
  else if (control.options) {
    control.options.selectedIndex = Math.max(
      0,
      [...control.options].findIndex((option) => option.value === value),
    );
  } else if (control !== document.activeElement && control.value !== value) control.value = value;
}

/** `fillMenu`, for a menu that shows a setting. @type {typeof fillMenu} */
export function offer(id, table, isOffered) {
  fillMenu(id, table, isOffered);
  reflect(id);
}

show(() => {
  for (const { id } of document.querySelectorAll("[data-setting]")) reflect(id);
});

document.addEventListener("input", ({ target }) => {
  const control = /** @type {HTMLInputElement} */ (target);
  const id = control.closest("[data-setting]")?.id; // Radio buttons share that of their fieldset.
  if (id) choose(id, control.type === "checkbox" ? String(control.checked) : control.value);
});
