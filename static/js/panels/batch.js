// Several files at once: a list with each one's result, to click through.
import * as model from "../document.js";
import { $, el } from "../dom.js";
import { Stopped } from "../engine.js";
import { guarded } from "../messages.js";
import { hooks, openFile, readFile } from "../opening.js";
import { solveDoc } from "../solving.js";
import { showTab } from "./tabs.js";

/** @type {File[]} */
let listed = [];

/** @param {File} file @returns {Promise<string>} */
async function resultOf(file) {
  const doc = await readFile(file);
  if (doc.maze.start === null || !doc.maze.goals.length) return "Needs its start and goal";
  const { solved, headline, notes } = await solveDoc(doc, {});
  return (notes && solved ? "Solved" : headline) + (doc.notes?.length || notes?.length ? " (see its notes)" : "");
}

/** @param {File[]} files */
export async function openBatch(files) {
  listed = files.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  const rows = files.map((file) => {
    const result = el("small", {}, "Waiting…");
    const choose = guarded(async () => {
      await openFile(file);
      for (const row of rows) row.button.ariaCurrent = String(row.file === file);
    });
    return { file, result, choose, button: el("button", { onclick: choose }, file.name, result) };
  });
  $("batch-list").replaceChildren(...rows.map(({ button }) => el("li", {}, button)));
  $("batch").hidden = false;
  showTab("solve");
  for (const { file, result, choose } of rows) {
    if (listed !== files) return;
    try {
      result.textContent = await resultOf(file);
      if (!rows.some(({ button }) => button.ariaCurrent)) await choose();
    } catch (error) {
      if (error instanceof Stopped) throw error;
      result.textContent = /** @type {Error} */ (error).message;
    }
  }
}

hooks.opened.push(() => {
  if (listed.some(({ name }) => name === model.doc.name)) return;
  listed = [];
  $("batch").hidden = true;
});
