// The table of every solver on the open maze.
import * as model from "../document.js";
import { $, el, figure } from "../dom.js";
import { catalogue, python } from "../engine.js";
import { watchSearch } from "../players.js";
import { turns } from "../state.js";
import { choose } from "../storage/settings.js";
import { applies, choiceOf, labelOf, mine, RIVAL } from "./solver.js";

const nextTurn = turns();

/** @param {Choice} choice @param {string} label @param {Answer} answer */
function addRow(
  { solver, order = "", heuristic = "", weight = 1 },
  label,
  { moves, cost, turns, visited, seconds, headline },
) {
  function onclick() {
    $("compare-dialog").close();
    for (const [id, value] of Object.entries({ order, heuristic, weight })) choose(RIVAL + id, `${value}`);
    watchSearch(solver);
  }
  const figures = [
    moves === null ? headline.split(/[.:]/)[0] : figure(moves),
    ...($("cost-heading").hidden ? [] : [cost === null ? "–" : figure(cost)]),
    turns === null ? "–" : figure(turns),
    figure(visited),
    `${(seconds * 1000).toFixed(1)} ms`,
  ];
  const name = el("th", { scope: "row" }, el("button", { onclick }, label));
  $("comparison").append(el("tr", {}, name, ...figures.map((text) => el("td", {}, text))));
}

export async function showComparison() {
  const [{ maze }, signal] = [model.doc, nextTurn()];
  $("comparison").replaceChildren();
  $("cost-heading").hidden = !maze.ground && !maze.diagonal;
  for (const [solver, row] of Object.entries((await catalogue).solvers).filter(([, row]) => applies(row))) {
    const choice = solver === choiceOf().solver ? choiceOf() : { solver, order: row.order ?? undefined };
    const label = labelOf(choice) + (!$("cost-heading").hidden && row.costs === "ignores" ? " (ignores costs)" : "");
    addRow(choice, label, await python.call("solving.solve", { maze, ...choice }, signal));
    if (!$("compare-dialog").open) $("compare-dialog").showModal();
  }
  const own = mine.run();
  if (own) addRow({ solver: "mine" }, "My solver", own);
}
$("compare-dialog").onclose = nextTurn;
