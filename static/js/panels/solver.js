// The choice of a solver and its settings: once for the answer, and once for a second solver to watch beside it.
import * as model from "../document.js";
import { $, setText } from "../dom.js";
import { show, state } from "../state.js";
import { choose, offer, setting } from "../storage/settings.js";

export const RIVAL = "rival-";
/** @type {Record<string, {label: string}>} */
const NO_RIVAL = { "": { label: "No second solver" } };

/** @param {string} letters @returns {string[]} */
const permutations = (letters) =>
  letters
    ? [...letters].flatMap((first) => permutations(letters.replace(first, "")).map((rest) => first + rest))
    : [""];
const ORDERS = Object.fromEntries(permutations("UDRL").map((label) => [label, { label }]));

let looked = { revision: -1, hasCosts: false };

/** Whether the maze has ground that costs more than 1. Looking takes a pass, so it is done once a revision. */
function hasCosts() {
  if (looked.revision === model.revision) return looked.hasCosts;
  const ground = model.doc.maze.ground ?? [];
  let cell = 0;
  while (cell < ground.length && ground[cell] <= 1) cell++;
  looked = { revision: model.revision, hasCosts: cell < ground.length };
  return looked.hasCosts;
}

/** @param {{shapes: string[], costs?: string}} row Of a table of solvers or of heuristics. */
export const applies = ({ shapes, costs }) =>
  shapes.includes(model.doc.maze.shape) && !(costs === "refuses" && hasCosts());

/** The solver, with each setting that it takes. One that does not suit the maze gives way to the usual one. @returns {Choice} */
export function choiceOf(prefix = "") {
  const [name, tables] = [setting(`${prefix}solver`) || "", state.catalogue];
  const row = tables?.solvers[name];
  if (!tables || name === "mine") return { solver: name || "shortest" };
  if (!row || !applies(row)) return { solver: prefix ? "" : "shortest" };
  const [order, heuristic, weight] = ["order", "heuristic", "weight"].map((id) => setting(prefix + id) ?? "");
  const settings = {
    order: order in ORDERS ? order : row.order,
    heuristic:
      heuristic in tables.heuristics && applies(tables.heuristics[heuristic])
        ? heuristic
        : Object.keys(tables.heuristics)[0],
    weight: Math.max(0, Math.min(tables.maxWeight, Number(weight || 1))) || 0,
  };
  return { solver: name, ...Object.fromEntries(Object.entries(settings).filter(([id]) => row.settings.includes(id))) };
}

/** The solver's name, with the settings that tell two runs of it apart. @param {Choice} choice */
export function labelOf({ solver, order, heuristic, weight = 1 }) {
  const { solvers, heuristics } = /** @type {Catalogue} */ (state.catalogue);
  const guess = heuristic && heuristic !== Object.keys(heuristics)[0] && heuristics[heuristic].label;
  return [solvers[solver].label, order && `order ${order}`, guess, weight !== 1 && `weight ${weight}`]
    .filter(Boolean)
    .join(", ");
}

/** The latest run of the user's own solver on this maze, if there is one. @type {{run: () => Run | undefined}} */
export const mine = { run: () => undefined };

for (const prefix of ["", RIVAL]) {
  const settings = /** @type {DocumentFragment} */ (/** @type {any} */ ($("solver-settings")).content.cloneNode(true));
  for (const control of settings.querySelectorAll("[id]")) control.id = prefix + control.id;
  $(`${prefix}solver`).closest("label")?.after(settings);
  $(`${prefix}solver`).oninput = () =>
    choose(`${prefix}order`, state.catalogue?.solvers[$(`${prefix}solver`).value]?.order ?? "");

  show(() => {
    if (!state.catalogue) return;
    const { solvers, heuristics, maxWeight } = state.catalogue;
    const offered = Object.fromEntries(Object.entries(solvers).filter(([, row]) => applies(row)));
    const choice = choiceOf(prefix);
    offer(`${prefix}solver`, {
      ...(prefix && NO_RIVAL),
      ...offered,
      ...(prefix && mine.run() && { mine: { label: "My solver" } }),
    });
    offer(`${prefix}heuristic`, heuristics, applies);
    offer(`${prefix}order`, ORDERS);
    $(`${prefix}order`).value = choice.order ?? "";
    $(`${prefix}weight`).max = String(maxWeight);
    for (const id of ["order", "heuristic", "weight"]) $(`${prefix}${id}-field`).hidden = !(id in choice);
    if (!prefix) setText("guarantee", solvers[choice.solver].guarantee);
  });
}

$("diagonal").oninput = () => {
  model.edit({ diagonal: $("diagonal").checked });
  model.endStroke();
};
show(() => {
  $("diagonal").checked = model.doc.maze.diagonal;
  $("diagonal-field").hidden = model.doc.maze.shape !== "square";
});
