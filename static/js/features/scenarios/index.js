// The routes of a Moving AI scenario file, run on their map and set beside the published lengths.
import * as model from "../../core/document.js";
import { $, el, figure } from "../../core/dom.js";
import { python } from "../../core/engine.js";
import { bytesOf, openWhenReady } from "../../core/opening.js";
import { guarded, show } from "../../core/state.js";

/** A file gives a length of 0 where there is no path, and Python makes that null. @param {number | null} length */
const lengthOf = (length) => (length === null ? "none" : figure(length));

/** Without a map among the files, the map is the one on screen. @type {NonNullable<Feature["take"]>} */
export async function take(files, passOn, [file]) {
  if (files.length > 2) return passOn(files);
  const mapFile = files.find((other) => other !== file);
  const { source, scenarios } = model.doc;
  const mapBlob = mapFile ?? scenarios?.map ?? (source?.format === "movingai" && source.file);
  if (!mapBlob)
    throw new Error(`${file.name} lists routes on a map. Drop it together with the .map file that it names.`);
  const name = mapFile?.name ?? scenarios?.name ?? model.doc.name;
  const [map, routes] = [await bytesOf(mapBlob), await bytesOf(file)];
  const { headline, rows } = await python.call("scenarios.table", { map, scenarios: routes, name });
  await openWhenReady(runOf({ name, headline, rows, map: new Blob([map]), file: new Blob([routes]) }, 0));
  showTable();
}

/** @param {Scenarios} scenarios @param {number} row @returns {Promise<NewDoc>} */
async function runOf(scenarios, row) {
  const files = { map: await bytesOf(scenarios.map), scenarios: await bytesOf(scenarios.file) };
  const { maze, published } = await python.call("scenarios.show", { ...files, row });
  const claim = published === null ? "published as having no path" : `of published length ${figure(published)}`;
  return { name: scenarios.name, maze, summary: `Scenario ${row + 1}, ${claim}`, scenarios, isFile: true };
}

/** One saved document stands for the table, unless the user has worked on it. @param {number} row */
function openRow(row) {
  const { id, stored, edited, game, scenarios } = model.doc;
  const replaced = edited || game ? {} : { id, stored };
  $("scenarios-dialog").close();
  return openWhenReady(runOf(/** @type {Scenarios} */ (scenarios), row).then((doc) => ({ ...doc, ...replaced })));
}

function showTable() {
  const { headline, rows } = /** @type {Scenarios} */ (model.doc.scenarios);
  const lines = rows.map(({ start, goal, published, length, matches, visited, seconds }, row) => {
    const route = `(${start[1]}, ${start[0]}) to (${goal[1]}, ${goal[0]})`;
    const heading = el("th", { scope: "row" }, el("button", { onclick: guarded(() => openRow(row)) }, route));
    const found = `${lengthOf(length)} ${matches ? "✓" : "differs"}`;
    const figures = [lengthOf(published), found, figure(visited), `${(seconds * 1000).toFixed(1)} ms`];
    return el("tr", {}, heading, ...figures.map((text) => el("td", {}, text)));
  });
  $("scenario-rows").replaceChildren(...lines);
  $("scenarios-headline").textContent = `${headline} Choose one to see its run.`;
  $("scenarios-dialog").showModal();
}

$("scenarios").onclick = showTable;
show(() => {
  $("scenarios").hidden = !model.doc.scenarios;
});
