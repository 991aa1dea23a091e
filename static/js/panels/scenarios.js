// The routes of a Moving AI scenario file, run on their map and set beside the published lengths.
import * as model from "../document.js";
import { $, el, figure } from "../dom.js";
import { python } from "../engine.js";
import { bytesOf, openWhenReady } from "../opening.js";
import { guarded, show } from "../state.js";

/** @type {WeakSet<Maze>} The mazes that were opened from the table, which therefore offer it again. */
const shown = new WeakSet();

/** @param {File} file @param {File} [mapFile] Without one, the map is the open maze. */
export async function showScenarios(file, mapFile) {
  const source = mapFile ?? (model.doc.source?.format === "movingai" ? model.doc.source.file : undefined);
  if (!source)
    throw new Error(`${file.name} lists routes on a map. Drop it together with the .map file that it names.`);
  const name = mapFile?.name ?? model.doc.name;
  const files = { map: await bytesOf(source), scenarios: await bytesOf(file) };
  /** @type {{headline: string, rows: Record<string, any>[]}} */
  const { headline, rows } = await python.call("scenarios.table", { ...files, name });

  /** @param {number} row @returns {Promise<NewDoc>} */
  async function runOf(row) {
    const { maze, published } = await python.call("scenarios.show", { ...files, row });
    shown.add(maze);
    return { name, maze, summary: `Scenario ${row + 1}, of published length ${figure(published)}` };
  }
  const lines = rows.map(({ start, goal, published, length, matches, visited, seconds }, row) => {
    const onclick = guarded(() => {
      $("scenarios-dialog").close();
      return openWhenReady(runOf(row));
    });
    const found = `${length === null ? "none" : figure(length)} ${matches ? "✓" : "differs"}`;
    const figures = [figure(published), found, figure(visited), `${(seconds * 1000).toFixed(1)} ms`];
    const route = el(
      "th",
      { scope: "row" },
      el("button", { onclick }, `(${start[1]}, ${start[0]}) to (${goal[1]}, ${goal[0]})`),
    );
    return el("tr", {}, route, ...figures.map((text) => el("td", {}, text)));
  });
  $("scenario-rows").replaceChildren(...lines);
  $("scenarios-headline").textContent = `${headline} Choose one to see its run.`;
  await openWhenReady(runOf(0));
  $("scenarios-dialog").showModal();
}

$("scenarios").onclick = () => $("scenarios-dialog").showModal();
show(() => {
  $("scenarios").hidden = !shown.has(model.doc.maze);
});
