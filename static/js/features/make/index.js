// Making mazes: blank, generated, or reshaped from the open one. Also the facts about it.
import { sizeOf } from "../../core/about.js";
import * as model from "../../core/document.js";
import { $, el, figure, setText } from "../../core/dom.js";
import { catalogue, python } from "../../core/engine.js";
import { hasFeature, load } from "../../core/features.js";
import { openWhenReady } from "../../core/opening.js";
import { aboutTheMaze, answer } from "../../core/solving.js";
import { guarded, notify, show, state, when } from "../../core/state.js";
import { choose, isOn, offer, setting } from "../../core/storage/settings.js";
import { decodePicture } from "../../shared/images.js";
import { pixelsOf, shrunk, wordOutline } from "../../shared/outlines.js";
import { addTiles, SHAPES } from "../../shared/thumbnails.js";

const FACTS = {
  level: "Difficulty",
  difficulty: "Difficulty, in points",
  wrong_turns: "Wrong turns",
  dead_ends: "Dead ends",
  junctions: "Junctions",
  loops: "Loops",
  unreachable: "Unreachable cells",
};
const OWN_OUTLINES = {
  word: { label: "A word", sign: "Aa" },
  picture: { label: "A picture", sign: "+" },
  inside: { label: "As now", sign: "=" },
};
const SILHOUETTE_SIDE = 600;

/** @type {File | undefined} */
let silhouette;

const freshSeed = () => Math.floor(Math.random() * 1e6);
/** @param {string} word */
const capitalised = (word) => word[0].toUpperCase() + word.slice(1);

/** @param {string} prefix */
const hasRings = (prefix) => SHAPES[setting(`${prefix}shape`)]?.hasRings;

/** A round maze has rings alone, and an outline's own proportions decide the columns. @param {string} prefix */
const hasColumns = (prefix) => !hasRings(prefix) && !(prefix && setting("outline"));

/** The size in a form's fields. @param {string} prefix */
function sizeIn(prefix) {
  const shape = setting(`${prefix}shape`);
  return {
    shape,
    style: shape === "square" ? setting(`${prefix}style`) : "walls",
    rows: Number(setting(`${prefix}rows`)),
    cols: hasColumns(prefix) ? Number(setting(`${prefix}cols`)) : undefined,
  };
}

/** The generators that suit the chosen shape and outline. */
function offeredGenerators() {
  const shape = setting("outline") === "inside" ? model.doc.maze.shape : setting("make-shape");
  const all = Object.entries(state.catalogue?.generators ?? {});
  return Object.fromEntries(all.filter(([, row]) => row.shapes.includes(shape) && (row.masks || !setting("outline"))));
}

const algorithm = () => (setting("algorithm") in offeredGenerators() ? setting("algorithm") : "backtracker");

/** @returns {Promise<Recipe>} The generator's options as the form has them, with a fresh seed unless one is given. */
async function recipe() {
  await catalogue;
  const outline = setting("outline");
  return {
    ...sizeIn("make-"),
    ...(outline === "word" && { rows: Number(setting("word-rows")) || undefined }),
    algorithm: algorithm(),
    ends: setting("make-ends"),
    loops: Number(setting("make-loops")) / 100,
    unsolvable: isOn("unsolvable"),
    difficulty: setting("difficulty") || null,
    seed: setting("seed") ? Number(setting("seed")) : freshSeed(),
    ...(outline === "inside" ? { inside: model.doc.maze } : { mask: await maskOf(outline) }),
  };
}

/** @param {string} outline */
async function maskOf(outline) {
  if (outline === "word") return wordOutline(setting("word"));
  if (outline !== "picture") return outline || null;
  const image = silhouette && (await decodePicture(silhouette));
  if (!image) throw new Error("Drop a picture of the outline here, or choose one. Its dark part becomes the maze.");
  return pixelsOf(shrunk(image, SILHOUETTE_SIDE));
}

/** @param {Recipe} options @param {Maze} maze @returns {Promise<NewDoc>} */
async function generated({ inside, ...options }, maze) {
  const { algorithm = "backtracker", loops, difficulty, seed, mask, unsolvable } = options;
  const label = state.catalogue?.generators[algorithm].label;
  const parts = [
    label,
    await sizeOf(maze),
    loops && `${figure(100 * loops)}% loops`,
    difficulty,
    unsolvable && "unsolvable",
    `seed ${seed}`,
  ];
  const kept = inside || Object(mask).rgba || Object(mask).drawings ? { algorithm, loops, difficulty } : options;
  return { name: `Maze ${seed}`, maze, summary: parts.filter(Boolean).join(", "), recipe: kept };
}

/** @param {Recipe} given */
export async function generate(given) {
  const options = { seed: freshSeed(), ...given };
  await openWhenReady(python.call("making.make", options).then((maze) => generated(options, maze)));
}

async function watchBeingMade() {
  const options = await recipe();
  const [{ watchGeneration }, generation] = await Promise.all([load("watch"), python.call("making.record", options)]);
  await openWhenReady(generated(options, generation.maze));
  watchGeneration(offeredGenerators()[algorithm()].label, generation);
}

/** While the form asks for a picture of an outline, a picture that arrives is that. @type {NonNullable<Feature["take"]>} */
export async function take(files, passOn) {
  const isOutline = setting("outline") === "picture" && files.length === 1 && (await decodePicture(files[0]));
  if (!isOutline) return passOn(files);
  silhouette = files[0];
  notify();
  $("recipe").requestSubmit();
}

/** @param {string} call @param {object} [args] */
function reshape(call, args) {
  const [{ name, maze, member }, revision] = [model.doc, model.revision];
  return openWhenReady(
    python.call(`making.${call}`, { maze, ...args }).then((next) => {
      if (revision !== model.revision) throw new Error("The maze changed in the meantime. Try that again.");
      return call === "clear" ? { name: "New maze", maze: next } : { name, maze: next, edited: true, member };
    }),
  );
}

/** @type {Record<string, (size: ReturnType<typeof sizeIn>) => unknown>} What each button of the size dialog does. */
const SIZE_ACTIONS = {
  generate,
  blank: (size) =>
    openWhenReady(
      python.call("making.blank", { ...size, full: isOn("fill") }).then((maze) => ({ name: "New maze", maze })),
    ),
  resize: ({ rows, cols = 1 }) => reshape("resize", { rows, cols }),
};

/** @param {boolean} isNew */
function askForSize(isNew) {
  $("size-title").textContent = isNew ? "New maze" : "Resize";
  Object.assign(
    $("size-go"),
    isNew ? { value: "generate", textContent: "Generate" } : { value: "resize", textContent: "Resize" },
  );
  for (const part of $("size-form").querySelectorAll("[data-new]")) part.toggleAttribute("hidden", !isNew);
  if (!isNew) for (const id of /** @type {const} */ (["rows", "cols", "shape"])) choose(id, `${model.doc.maze[id]}`);
  $("size-dialog").showModal();
}

$("size-form").onsubmit = guarded(({ submitter }) =>
  SIZE_ACTIONS[/** @type {HTMLButtonElement} */ (submitter).value]?.(sizeIn("")),
);
export const actions = { new: () => askForSize(true) };

$("resize").onclick = () => askForSize(false);
$("convert").onclick = guarded(() => reshape("convert"));
$("clear").onclick = guarded(() => reshape("clear"));
$("silhouette").onclick = () => $("file").click();
$("recipe").onsubmit = guarded(async (event) => {
  event.preventDefault();
  await (event.submitter === $("watch-making") ? watchBeingMade() : generate(await recipe()));
});
// The browser can point at a faulty field only if it shows.
$("recipe").addEventListener(
  "invalid",
  ({ target }) => /** @type {Element} */ (target).closest("details")?.setAttribute("open", ""),
  true,
);

show(() => {
  const [outline, { style, shape }] = [setting("outline"), model.doc.maze];
  for (const prefix of ["", "make-"]) {
    const [chosen, isFixed] = [setting(`${prefix}shape`), Boolean(prefix) && outline === "inside"];
    setText(`${prefix}rows-label`, hasRings(prefix) ? "Rings" : "Rows");
    $(`${prefix}cols-field`).hidden = $(`${prefix}cols`).disabled = !hasColumns(prefix);
    $(`${prefix}style-field`).hidden = chosen !== "square" || isFixed;
  }
  $("watch-making").hidden = !hasFeature("watch");
  $("make-shape").hidden = outline === "inside";
  $("word-field").hidden = $("word-rows-field").hidden = $("word").disabled = outline !== "word";
  $("make-rows-field").hidden = $("make-rows").disabled = ["word", "inside"].includes(outline);
  setText("word-rows-label", hasRings("make-") ? "Rings" : "Rows");
  $("silhouette").hidden = outline !== "picture";
  setText("silhouette", silhouette?.name ?? "Choose or drop a picture");
  setText("convert", style === "walls" ? "To blocks" : "To thin walls");
  $("convert").hidden = shape !== "square";
  if (!state.catalogue) return;
  const { generators } = state.catalogue;
  offer("algorithm", offeredGenerators());
  setText("look", generators[algorithm()].look);
});

addTiles("shape", SHAPES);
addTiles("make-shape", SHAPES);
catalogue.then(({ masks }) => {
  const named = masks.map((mask) => [mask, { label: capitalised(mask), recipe: { mask, rows: 24 } }]);
  addTiles("outline", {
    "": { label: "None", recipe: { rows: 9, cols: 9 } },
    ...Object.fromEntries(named),
    ...OWN_OUTLINES,
  });
  notify();
});

const facts = aboutTheMaze("making.facts", () => state.tab === "make");
when(
  () => state.tab === "make" && [facts().value, facts().error, answer().value],
  () => {
    const [{ value, error }, found] = [facts(), isOn("show-path") ? answer().value : undefined];
    /** @type {[string, number | string | null | undefined][]} */
    const rows = [
      ["Solution, moves", found?.moves],
      ["Solution, turns", found?.turns],
    ];
    if (error) rows.push(["Other facts", error.message || "Stopped"]);
    else for (const [name, label] of Object.entries(FACTS)) rows.push([label, value?.[name]]);
    $("facts").replaceChildren(
      ...rows.flatMap(([label, fact]) => [
        el("dt", {}, label),
        el("dd", {}, typeof fact === "number" ? figure(fact) : (fact ?? "–")),
      ]),
    );
  },
);
