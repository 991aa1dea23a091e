// The choice of a solver and its settings. A feature may add a second choice, whose settings have a prefix.
import * as model from "./document.js";
import { $, setText } from "./dom.js";
import { show, state } from "./state.js";
import { choose, offer, setting } from "./storage/settings.js";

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
  const [name, tables] = [setting(`${prefix}solver`), state.catalogue];
  const row = tables?.solvers[name];
  if (!tables) return { solver: name || "shortest" };
  if (!row || !applies(row)) return { solver: prefix ? "" : "shortest" };
  const [order, heuristic, weight] = ["order", "heuristic", "weight"].map((id) => setting(prefix + id));
  const settings = {
    order: order in ORDERS ? order : row.order,
    heuristic:
      heuristic in tables.heuristics && applies(tables.heuristics[heuristic])
        ? heuristic
        : Object.keys(tables.heuristics)[0],
    weight: Number(weight || 1), // Python refuses one that is out of range.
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

/** Gives a menu of solvers its choices and its settings. @param {string} prefix @param {() => Record<string, {label: string}>} [extras] */
export function addSolverMenu(prefix, extras = () => ({})) {
  const menu = $(`${prefix}solver`);
  const settings = /** @type {DocumentFragment} */ (/** @type {any} */ ($("solver-settings")).content.cloneNode(true));
  for (const control of settings.querySelectorAll("[id]")) control.id = prefix + control.id;
  menu.closest("label")?.after(settings);
  menu.oninput = () => choose(`${prefix}order`, ""); // Each solver has a usual order of its own.

  show(() => {
    if (!state.catalogue) return;
    const { solvers, heuristics, maxWeight } = state.catalogue;
    const offered = Object.fromEntries(Object.entries(solvers).filter(([, row]) => applies(row)));
    const choice = choiceOf(prefix);
    offer(`${prefix}solver`, { ...extras(), ...offered });
    offer(`${prefix}heuristic`, heuristics, applies);
    offer(`${prefix}order`, ORDERS);
    $(`${prefix}order`).value = choice.order ?? "";
    $(`${prefix}weight`).max = String(maxWeight);
    for (const id of ["order", "heuristic", "weight"]) $(`${prefix}${id}-field`).hidden = !(id in choice);
  });
}

addSolverMenu("");

$("diagonal").oninput = () => {
  model.edit({ diagonal: $("diagonal").checked });
  model.endStroke();
};
show(() => {
  setText("guarantee", state.catalogue?.solvers[choiceOf().solver].guarantee ?? "");
  $("diagonal").checked = model.doc.maze.diagonal;
  $("diagonal-field").hidden = model.doc.maze.shape !== "square";
});
