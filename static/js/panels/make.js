// Making mazes: blank, generated, or reshaped from the open one. Also the facts about it.
import * as model from "../document.js";
import { $, el, figure } from "../dom.js";
import { catalogue, python } from "../engine.js";
import { Cancelled, guarded } from "../messages.js";
import { openWhenReady } from "../opening.js";
import { answer, answerListeners } from "../solving.js";
import { isShowing, onShow } from "./tabs.js";

const FACTS = { dead_ends: "Dead ends", junctions: "Junctions", loops: "Loops", unreachable: "Unreachable cells" };
const FACTS_DELAY_MS = 200;

/** The generator's options as the form has them, with a fresh seed unless one is given. */
export function recipe() {
  return {
    rows: $("make-rows").valueAsNumber || 0,
    cols: $("make-cols").valueAsNumber || 0,
    algorithm: $("algorithm").value,
    style: $("make-style").value,
    ends: $("make-ends").value,
    loops: $("make-loops").valueAsNumber / 100 || 0,
    unsolvable: $("unsolvable").checked,
    seed: $("seed").value ? $("seed").valueAsNumber : Math.floor(Math.random() * 1e6),
  };
}

/** @param {ReturnType<typeof recipe>} options */
export async function describeRecipe({ algorithm, rows, cols, loops }) {
  const { label } = (await catalogue).generators[algorithm];
  return `${label}, ${rows} by ${cols}${loops ? `, ${$("make-loops").value}% loops` : ""}`;
}

async function generate() {
  const options = recipe();
  const maze = await python.call("making.make", options);
  return { name: `Maze ${options.seed}`, maze, summary: `${await describeRecipe(options)}, seed ${options.seed}` };
}

/** @param {string} call @param {object} args */
function reshape(call, args) {
  const [{ name }, revision] = [model.doc, model.revision];
  return openWhenReady(
    python.call(call, args).then((maze) => {
      if (revision !== model.revision) throw new Error("The maze changed in the meantime. Try that again.");
      return { name, maze, edited: true };
    }),
  );
}

/** @param {string} title @param {string} verb @param {(size: {rows: number, cols: number}) => unknown} action */
function askForSize(title, verb, action) {
  $("size-title").textContent = title;
  $("size-go").textContent = verb;
  $("new-options").hidden = verb !== "Create";
  $("size-form").onsubmit = guarded(
    ({ submitter }) =>
      submitter === $("size-go") && action({ rows: $("rows").valueAsNumber, cols: $("cols").valueAsNumber }),
  );
  $("size-dialog").showModal();
}

/** @param {object} options @param {string} name */
const openBlank = (options, name) =>
  openWhenReady(python.call("making.blank", options).then((maze) => ({ name, maze })));

async function showFacts() {
  if (!isShowing("make") || !model.isOpen() || model.doc.picture?.terrain) return;
  /** @type {[string, number | string | null | undefined][]} */
  const rows = [
    ["Solution, moves", answer?.moves],
    ["Solution, turns", answer?.turns],
  ];
  try {
    const facts = await python.call("making.facts", { maze: model.doc.maze }, "facts");
    for (const [name, label] of Object.entries(FACTS)) rows.push([label, facts[name]]);
  } catch (error) {
    if (error instanceof Cancelled) return;
    rows.push(["Other facts", /** @type {Error} */ (error).message]);
  }
  $("facts").replaceChildren(
    ...rows.flatMap(([label, value]) => [
      el("dt", {}, label),
      el("dd", {}, typeof value === "number" ? figure(value) : (value ?? "–")),
    ]),
  );
}

export async function describeAlgorithm() {
  $("look").textContent = (await catalogue).generators[$("algorithm").value].look;
}

$("recipe").onsubmit = guarded((event) => {
  event.preventDefault();
  return openWhenReady(generate());
});
$("algorithm").onchange = describeAlgorithm;
$("new").onclick = () =>
  askForSize("New maze", "Create", (size) =>
    openBlank({ ...size, style: $("style").value, full: $("fill").value === "full" }, "New maze"),
  );
$("resize").onclick = () => {
  const { maze } = model.doc;
  [$("rows").valueAsNumber, $("cols").valueAsNumber] = [maze.rows, maze.cols];
  askForSize("Resize, keeping the top left", "Resize", (size) => reshape("making.resize", { maze, ...size }));
};
$("convert").onclick = guarded(() => reshape("making.convert", { maze: model.doc.maze }));
$("clear").onclick = guarded(() =>
  openWhenReady(python.call("making.clear", { maze: model.doc.maze }).then((maze) => ({ name: "New maze", maze }))),
);

let factsTimer = 0;
answerListeners.push(() => {
  clearTimeout(factsTimer);
  factsTimer = setTimeout(showFacts, FACTS_DELAY_MS);
});
model.on("change", () => python.cancel("facts"));
model.on("open", () => {
  $("convert").textContent = model.doc.maze.style === "walls" ? "To blocks" : "To thin walls";
});
onShow("make", showFacts);
