// Keeps the answer in step with the maze: after every change, Python solves it again.
import * as model from "./document.js";
import { $, count, el, figure, fillList, fillMenu } from "./dom.js";
import { catalogue, python, Stopped } from "./engine.js";
import { Cancelled, guarded, showError, showStatus } from "./messages.js";
import { STATES } from "./view/palette.js";
import { layers, redraw } from "./view/stage.js";

const SETTLE_MS = 250; // On a large maze, the extras wait for a pause so that they do not hold up the next path.
const SMALL_MAZE = 20_000;

/** @type {Answer | null} The answer for the maze as it is now, once it is known. */
export let answer = null;
/** @type {(() => unknown)[]} */
export const answerListeners = [];
/** @type {Catalogue["solvers"]} */
let solvers = {};
let turn = 0;

export const chosenSolver = () => ({
  solver: $("solver").value,
  order: $("order-field").hidden ? null : $("order").value,
});

/** @param {Answer} result */
function describe({ headline, solved, gaveUp, turns, visited, notes }) {
  if (notes) {
    showStatus(solved ? "Solved" : headline, solved ? ": the route is drawn on the picture" : "");
  } else if (solved) showStatus(headline, `, ${count(turns ?? 0, "turn")}, ${count(visited, "cell")} visited`);
  else showStatus(headline, gaveUp ? "" : " The goal cannot be reached from the start.");
  fillList("route-notes", notes ?? []);
  if (notes?.length || (model.doc.picture && model.doc.notes?.length)) {
    $("status").append(el("em", {}, " · Check it against the picture: see the notes."));
  }
}

/**
 * @param {Pick<Doc, "maze" | "picture">} doc
 * @param {object} options For a solver, which a picture that is solved on its pixels does without.
 * @param {string} [lane]
 * @returns {Promise<Answer>}
 */
export const solveDoc = ({ maze, picture }, options, lane) =>
  picture?.terrain
    ? python.call("pictures.route", { maze, terrain: picture.terrain }, lane)
    : python.call("solving.solve", { maze, ...options }, lane);

/** @param {Maze} maze */
async function showBlockage(maze) {
  const { reachable, walls } = await python.call("solving.blockage", { maze }, "solve");
  Object.assign(layers.answer, { shade: { mask: reachable, state: STATES.reachable }, faults: walls });
  const cure = `Removing the ${walls.length === 1 ? "marked wall" : `${figure(walls.length)} marked walls`}`;
  showStatus("No solution.", ` The start reaches only the shaded cells. ${cure} would open a way.`);
  redraw();
}

/** @param {Maze} maze */
async function showHeat(maze) {
  const { shades, farthest } = await python.call("solving.heat", { maze }, "solve");
  layers.answer.heat = shades;
  $("farthest").textContent = count(farthest, "move");
  $("heat-key").hidden = false;
  redraw();
}

async function solve() {
  const mine = ++turn;
  const { maze, picture } = model.doc;
  answer = null;
  fillList("route-notes", []);
  layers.answer = { path: layers.answer.path, stale: true };
  if (!$("show-heat").checked) $("heat-key").hidden = true;
  python.cancel("solve");
  redraw();
  if (maze.start === null || !maze.goals.length) {
    layers.answer = {};
    const missing = maze.start === null ? "start" : "goal";
    showStatus(`Choose the ${missing}:`, ` click or tap where the maze ${maze.start === null ? "begins" : "ends"}.`);
  } else {
    showStatus("Solving…");
    const result = await solveDoc(model.doc, { ...chosenSolver(), tried: $("show-tried").checked }, "solve");
    answer = result;
    layers.answer = { path: result.path };
    if (result.tried) layers.answer.shade = { mask: result.tried, state: STATES.rejected };
    describe(result);
  }
  redraw();
  for (const listener of answerListeners) listener();

  if (picture?.terrain || maze.start === null) return;
  if (maze.cells.length > SMALL_MAZE) await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
  const { surveyLimit } = await catalogue;
  const blocked = answer && !answer.solved && !answer.gaveUp && $("show-path").checked;
  if (mine === turn && blocked && maze.cells.length <= surveyLimit) await showBlockage(maze);
  if (mine === turn && $("show-heat").checked) await showHeat(maze);
}

export function solveAgain() {
  if (!model.isOpen()) return;
  solve().catch((error) => {
    showError(error);
    if (answer || (error instanceof Cancelled && !(error instanceof Stopped))) return;
    layers.answer = {};
    redraw();
    showStatus("Stopped.", " Change the maze or the solver to solve again.");
  });
}

/** Shows the chosen solver's guarantee and order. @param {string | null} [order] In place of its default. */
export function describeSolver(order) {
  const solver = solvers[$("solver").value];
  $("guarantee").textContent = solver.guarantee;
  $("order-field").hidden = !solver.order;
  if (solver.order) {
    $("order").value = order ?? "";
    $("order").value ||= solver.order;
  }
}

/** @param {string} letters @returns {string[]} */
const permutations = (letters) =>
  letters
    ? [...letters].flatMap((first) => permutations(letters.replace(first, "")).map((rest) => first + rest))
    : [""];

for (const order of permutations("UDRL")) $("order").add(new Option(order));

/** @param {Catalogue["solvers"]} table */
export function setSolvers(table) {
  solvers = table;
  fillMenu("solver", table);
}

model.on("open", () => {
  layers.answer = {};
});
model.on("change", solveAgain);
$("solver").addEventListener(
  "change",
  guarded(() => describeSolver()),
);
for (const id of ["solver", "order", "show-path", "show-tried", "show-heat"])
  $(id).addEventListener("change", solveAgain);
