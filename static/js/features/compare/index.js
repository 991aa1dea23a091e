// The table of every solver on the open maze.
import * as model from "../../core/document.js";
import { $, el, figure } from "../../core/dom.js";
import { catalogue, python } from "../../core/engine.js";
import { hasFeature, load, loaded } from "../../core/features.js";
import { applies, choiceOf, labelOf } from "../../core/solver.js";
import { guarded, latestOnly } from "../../core/state.js";

const nextSignal = latestOnly();

const hasCosts = () => Boolean(model.doc.maze.ground || model.doc.maze.diagonal);

/** @param {Choice} choice @param {string} label @param {Answer} answer */
function addRow(choice, label, { moves, cost, turns, visited, seconds, headline }) {
  const onclick = guarded(async () => {
    $("compare-dialog").close();
    (await load("watch")).watchSearch(choice);
  });
  const figures = [
    moves === null ? headline.split(/[.:]/)[0] : figure(moves),
    ...(hasCosts() ? [cost === null ? "–" : figure(cost)] : []),
    turns === null ? "–" : figure(turns),
    figure(visited),
    `${(seconds * 1000).toFixed(1)} ms`,
  ];
  const name = el("th", { scope: "row" }, el("button", { onclick, disabled: !hasFeature("watch") }, label));
  $("comparison").append(el("tr", {}, name, ...figures.map((text) => el("td", {}, text))));
}

async function showComparison() {
  const [{ maze }, signal] = [model.doc, nextSignal()];
  $("comparison").replaceChildren();
  $("cost-heading").hidden = !hasCosts();
  for (const [solver, row] of Object.entries((await catalogue).solvers).filter(([, row]) => applies(row))) {
    const choice = solver === choiceOf().solver ? choiceOf() : { solver, ...(row.order && { order: row.order }) };
    const label = labelOf(choice) + (hasCosts() && row.costs === "ignores" ? " (ignores costs)" : "");
    addRow(choice, label, await python.call("solving.solve", { maze, ...choice }, signal));
    if (!$("compare-dialog").open) $("compare-dialog").showModal();
  }
  const own = loaded.check?.myRun();
  if (own) addRow({ solver: "mine" }, "My solver", own);
}

export const actions = { compare: showComparison };

$("compare-dialog").onclose = nextSignal;
