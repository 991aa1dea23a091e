// The error line, the progress bar, and what a screen reader is told.
import { $, setText } from "./dom.js";
import { engines, python } from "./engine.js";
import { guarded, set, show, state, when } from "./state.js";

/** A failure that one click may get past. */
export class Mendable extends Error {
  /** @param {string} message @param {string} label @param {() => unknown} mend */
  constructor(message, label, mend) {
    super(message);
    this.label = label;
    this.mend = mend;
  }
}

/** @param {string} text */
export function announce(text) {
  $("announcer").textContent = text;
}

/** Browsers have no error type for a module that did not load. @param {unknown} problem */
function textOf(problem) {
  const text = problem instanceof Error ? problem.message : String(problem ?? "");
  const isMissing = problem instanceof TypeError && /imported module|module script/i.test(text);
  return isMissing ? "Part of the page could not be downloaded. Check your connection, then reload." : text;
}

when(
  () => [python.failure, state.trouble],
  () => {
    const problem = python.failure ? new Mendable(python.failure, "Retry", () => python.start()) : state.trouble;
    $("trouble").hidden = !problem;
    $("alert").textContent = textOf(problem);
    $("dismiss").hidden = Boolean(python.failure);
    $("mend").hidden = !(problem instanceof Mendable);
    if (problem) $("trouble").scrollIntoView({ block: "nearest" });
    if (!(problem instanceof Mendable)) return;
    $("mend").textContent = problem.label;
    $("mend").onclick = guarded(() => {
      set({ trouble: null });
      return problem.mend();
    });
  },
);

show(() => {
  const activity = [...engines].findLast((engine) => engine.activity)?.activity;
  $("busy").hidden = !activity;
  setText("busy-label", activity?.label ?? "");
  if (activity?.fraction) $("progress").setAttribute("value", String(activity.fraction));
  else $("progress").removeAttribute("value");
  $("stop").hidden = !activity?.stop;
  $("stop").onclick = activity?.stop ?? null;
});

$("dismiss").onclick = () => set({ trouble: null });
