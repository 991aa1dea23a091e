// Checks what a student's program printed, and shows any verdict on the maze.
import * as model from "../document.js";
import { $, el } from "../dom.js";
import { python } from "../engine.js";
import { guarded } from "../messages.js";
import { bytesOf } from "../opening.js";
import { layers, redraw } from "../view/stage.js";
import { isShowing, onShow } from "./tabs.js";
import { stopWatching } from "./watch.js";

/** @param {(Partial<Verdict> & {message: string}) | null} verdict */
export function showVerdict(verdict) {
  const { status = "", message = "", notes = [], marks = [], path = [] } = verdict ?? {};
  const lines = verdict ? [el("strong", {}, message), ...notes.map((note) => el("p", {}, note))] : [];
  $("verdict").className = status;
  $("verdict").replaceChildren(...lines);
  if (verdict) stopWatching();
  if (verdict) $("verdict").scrollIntoView({ block: "nearest" });
  layers.check = path.length || marks.length ? { path, faults: marks.map((cell) => [cell, cell]) } : null;
  redraw();
}

const check = guarded(async () => {
  const output = new TextEncoder().encode($("output").value);
  showVerdict(await python.call("checking.check", { maze: model.doc.maze, output }, "check"));
});

/**
 * While the Check tab is open, a file that holds a program's output is checked instead of opened.
 * @param {File} file
 */
export async function takeOutput(file) {
  if (!isShowing("check") || file.type.startsWith("image/")) return false;
  const data = await bytesOf(file);
  if (!(await python.call("checking.is_output", { maze: model.doc.maze, data }))) return false;
  $("output").value = await python.call("files.decode", { data });
  await check();
  return true;
}

/** A verdict holds only for the maze and the text that it was given. */
function withdraw() {
  python.cancel("check");
  showVerdict(null);
}

$("check").onclick = check;
$("output").addEventListener("input", (event) => {
  if (/^insertFrom/.test(/** @type {InputEvent} */ (event).inputType)) check();
  else withdraw();
});
model.on("change", withdraw);
for (const tab of ["solve", "make"]) onShow(tab, () => showVerdict(null));
