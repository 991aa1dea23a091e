// The result line, the error line and the progress bar.
import { $, el } from "./dom.js";

/** A job that was stopped, or overtaken by a newer one. It needs no message. */
export class Cancelled extends Error {}

/** @param {string} headline @param {string} [detail] */
export function showStatus(headline, detail = "") {
  $("status").replaceChildren(el("strong", {}, headline), detail);
}

/** @param {unknown} problem @param {() => void} [retry] */
export function showError(problem, retry) {
  if (problem instanceof Cancelled) return;
  $("trouble").hidden = false;
  $("alert").textContent = problem instanceof Error ? problem.message : String(problem);
  if (retry) {
    $("retry").hidden = false;
    $("retry").onclick = () => {
      $("retry").hidden = true;
      clearError();
      retry();
    };
  }
  $("dismiss").hidden = !$("retry").hidden;
  $("trouble").scrollIntoView({ block: "nearest" });
}

/** An offer to retry stays until it is taken, since nothing works without Python. */
export function clearError() {
  if (!$("retry").hidden) return;
  $("trouble").hidden = true;
  $("alert").textContent = "";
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
  const shown = [...activities.values()].at(-1);
  $("busy").hidden = !shown;
  $("busy-label").textContent = shown?.label ?? "";
  if (shown?.fraction) $("progress").setAttribute("value", String(shown.fraction));
  else $("progress").removeAttribute("value");
  $("stop").hidden = !shown?.stop;
  $("stop").onclick = shown?.stop ?? null;
}

$("dismiss").onclick = clearError;
