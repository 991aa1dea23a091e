// The table of every solver on the open maze.
import * as model from "../document.js";
import { $, el, figure } from "../dom.js";
import { catalogue, python } from "../engine.js";
import { guarded } from "../messages.js";
import { chosenSolver } from "../solving.js";
import { mine, watch } from "./watch.js";

/** @param {string} solver @param {string} label @param {Answer} answer */
function addRow(solver, label, { moves, turns, visited, seconds, headline }) {
  const onclick = guarded(() => {
    $("compare-dialog").close();
    $("rival").value = solver;
    return watch($("solver").value);
  });
  const figures = [
    moves === null ? headline.split(/[.:]/)[0] : figure(moves),
    turns === null ? "–" : figure(turns),
    figure(visited),
    `${(seconds * 1000).toFixed(1)} ms`,
  ];
  const name = el("th", { scope: "row" }, el("button", { onclick }, label));
  $("comparison").append(el("tr", {}, name, ...figures.map((text) => el("td", {}, text))));
}

$("compare").onclick = guarded(async () => {
  const { maze } = model.doc;
  $("comparison").replaceChildren();
  for (const [solver, { label }] of Object.entries((await catalogue).solvers)) {
    const choice = solver === $("solver").value ? chosenSolver() : { solver };
    addRow(solver, label, await python.call("solving.solve", { maze, ...choice }, "compare"));
    if (!$("compare-dialog").open) $("compare-dialog").showModal();
  }
  if (mine) addRow("mine", "My solver", mine);
});
$("compare-dialog").onclose = () => python.cancel("compare");
