// The error line, the progress bar, and what a screen reader is told.
import * as model from "./document.js";
import { $, setText } from "./dom.js";
import { engines, python } from "./engine.js";
import { set, show, state, when } from "./state.js";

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
  () => [python.failure, state.trouble, model.doc.fault],
  () => {
    const { name, fault } = model.doc;
    const text = python.failure || textOf(state.trouble) || (fault ? `${name}: ${fault.message}` : "");
    $("trouble").hidden = !text;
    $("alert").textContent = text;
    $("retry").hidden = !python.failure;
    $("dismiss").hidden = Boolean(python.failure) || !state.trouble;
    if (text) $("trouble").scrollIntoView({ block: "nearest" });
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
$("retry").onclick = () => python.start();
