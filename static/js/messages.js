// The result line, the error line and the progress bar.
import { $, el } from "./dom.js";

/** A job that was stopped, or overtaken by a newer one. It needs no message. */
export class Cancelled extends Error {}

/** @param {string} headline @param {string} [detail] */
export function showStatus(headline, detail = "") {
  $("status").replaceChildren(el("strong", {}, headline), detail);
}

/** A failure that one click may get past. */
export class Mendable extends Error {
  /** @param {string} message @param {string} label @param {() => unknown} mend */
  constructor(message, label, mend) {
    super(message);
    this.label = label;
    this.mend = mend;
  }
}

/** A failure that leaves nothing working, so its message stays until the button is pressed. */
export class Fatal extends Mendable {}

/** @type {unknown} */
let shown = null;

/** @param {unknown} problem Null for none. */
function display(problem) {
  shown = problem;
  $("trouble").hidden = problem === null;
  $("alert").textContent = problem instanceof Error ? problem.message : String(problem ?? "");
  $("dismiss").hidden = problem instanceof Fatal;
  $("mend").hidden = !(problem instanceof Mendable);
  if (!(problem instanceof Mendable)) return;
  $("mend").textContent = problem.label;
  $("mend").onclick = guarded(() => {
    display(null);
    return problem.mend();
  });
}

/** @param {unknown} problem */
export function showError(problem) {
  if (problem instanceof Cancelled || shown instanceof Fatal) return;
  display(problem);
  $("trouble").scrollIntoView({ block: "nearest" });
}

export function clearError() {
  if (!(shown instanceof Fatal)) display(null);
}

/**
 * Wraps an event handler so that its failure reaches the user.
 * @template {unknown[]} Arguments
 * @param {(...args: Arguments) => unknown} action
 * @returns {(...args: Arguments) => Promise<void>}
 */
export const guarded =
  (action) =>
  async (...args) => {
    try {
      await action(...args);
    } catch (error) {
      showError(error);
    }
  };

/** @param {string} text */
export function announce(text) {
  $("announcer").textContent = text;
}

/** @type {Map<object, {label: string, fraction?: number, stop?: () => void}>} */
const activities = new Map();

/**
 * Shows what `owner` is busy with or, without an activity, that it has finished.
 * @param {object} owner
 * @param {{label: string, fraction?: number, stop?: () => void}} [activity]
 */
export function showProgress(owner, activity) {
  if (activity) activities.set(owner, activity);
  else activities.delete(owner);
  const latest = [...activities.values()].at(-1);
  $("busy").hidden = !latest;
  $("busy-label").textContent = latest?.label ?? "";
  if (latest?.fraction) $("progress").setAttribute("value", String(latest.fraction));
  else $("progress").removeAttribute("value");
  $("stop").hidden = !latest?.stop;
  $("stop").onclick = latest?.stop ?? null;
}

$("dismiss").onclick = clearError;
