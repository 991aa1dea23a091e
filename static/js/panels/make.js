// Making mazes: blank, generated, or reshaped from the open one. Also the facts about it.
import * as model from "../document.js";
import { $, el, figure, fillMenu, setText } from "../dom.js";
import { python } from "../engine.js";
import { decodePicture } from "../images.js";
import { openWhenReady } from "../opening.js";
import { answer, survey } from "../solving.js";
import { guarded, notify, show, state, when } from "../state.js";
import { offer } from "../storage/settings.js";
import { sizeOf } from "./about.js";

const FACTS = {
  difficulty: "Difficulty",
  wrong_turns: "Wrong turns",
  dead_ends: "Dead ends",
  junctions: "Junctions",
  loops: "Loops",
  unreachable: "Unreachable cells",
};
const OWN_OUTLINES = {
  word: { label: "A word…" },
  picture: { label: "A picture…" },
  inside: { label: "The open maze's" },
};
const SILHOUETTE_SIDE = 600;

/** @type {File | undefined} */
let silhouette;

export const freshSeed = () => Math.floor(Math.random() * 1e6);
/** @param {string} word */
const capitalised = (word) => word[0].toUpperCase() + word.slice(1);

/** The size in a form's fields. A round maze has rings alone. @param {string} prefix */
function sizeIn(prefix) {
  const shape = $(`${prefix}shape`).value;
  const style = shape === "square" ? $(`${prefix}style`).value : "walls";
  return {
    shape,
    style,
    rows: $(`${prefix}rows`).valueAsNumber,
    ...($(`${prefix}cols`).disabled ? {} : { cols: $(`${prefix}cols`).valueAsNumber }),
  };
}

/** @returns {Promise<Recipe>} The generator's options as the form has them, with a fresh seed unless one is given. */
async function recipe() {
  const outline = $("outline").value;
  return {
    ...sizeIn("make-"),
    algorithm: $("algorithm").value,
    ends: $("make-ends").value,
    loops: $("make-loops").valueAsNumber / 100,
    unsolvable: $("unsolvable").checked,
    difficulty: $("difficulty").value || null,
    seed: $("seed").value ? $("seed").valueAsNumber : freshSeed(),
    ...(outline === "inside" ? { inside: model.doc.maze } : { mask: await maskOf(outline) }),
  };
}

/** @param {string} outline */
async function maskOf(outline) {
  if (outline === "word") return { word: $("word").value };
  if (outline !== "picture") return outline || null;
  const image = silhouette && (await decodePicture(silhouette));
  if (!image) throw new Error("Drop a picture of the outline here, or choose one. Its dark part becomes the maze.");
  const shrink = Math.min(1, SILHOUETTE_SIDE / Math.max(image.width, image.height));
  const [width, height] = [Math.ceil(image.width * shrink), Math.ceil(image.height * shrink)];
  return { width, height, rgba: await createImageBitmap(image, { resizeWidth: width, resizeHeight: height }) };
}

/** @param {Recipe} options @param {Maze} maze @returns {NewDoc} */
function generated({ inside, ...options }, maze) {
  const { algorithm = "backtracker", loops, difficulty, seed, mask, unsolvable } = options;
  const label = state.catalogue?.generators[algorithm].label;
  const parts = [
    label,
    sizeOf(maze),
    loops && `${figure(100 * loops)}% loops`,
    difficulty,
    unsolvable && "unsolvable",
    `seed ${seed}`,
  ];
  const kept = inside || Object(mask).rgba ? { algorithm, loops, difficulty } : options;
  return { name: `Maze ${seed}`, maze, summary: parts.filter(Boolean).join(", "), recipe: kept };
}

/** @param {Recipe} given */
export async function generate(given) {
  const options = { seed: freshSeed(), ...given };
  await openWhenReady(python.call("making.make", options).then((maze) => generated(options, maze)));
  $("stage").scrollIntoView({ block: "nearest" }); // On a phone the form is under it.
}

async function watchBeingMade() {
  const options = await recipe();
  const [{ watchGeneration }, generation] = await Promise.all([
    import("../players.js"),
    python.call("making.record", options),
  ]);
  await openWhenReady(Promise.resolve(generated(options, generation.maze)));
  watchGeneration($("algorithm").options[$("algorithm").options.selectedIndex].text, generation);
}

/** While the form asks for a picture of an outline, a picture that arrives is that. @param {File} file */
export async function takeSilhouette(file) {
  if (state.tab !== "make" || $("outline").value !== "picture" || !(await decodePicture(file))) return false;
  silhouette = file;
  notify();
  $("recipe").requestSubmit();
  return true;
}

/** @param {string} call @param {object} [args] */
function reshape(call, args) {
  const [{ name, maze, row }, revision] = [model.doc, model.revision];
  return openWhenReady(
    python.call(`making.${call}`, { maze, ...args }).then((next) => {
      if (revision !== model.revision) throw new Error("The maze changed in the meantime. Try that again.");
      return call === "clear" ? { name: "New maze", maze: next } : { name, maze: next, edited: true, row };
    }),
  );
}

/** @type {Record<string, (size: ReturnType<typeof sizeIn>) => unknown>} What each button of the size dialog does. */
const SIZE_ACTIONS = {
  generate,
  blank: (size) =>
    openWhenReady(
      python.call("making.blank", { ...size, full: $("fill").checked }).then((maze) => ({ name: "New maze", maze })),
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
  if (!isNew) for (const id of /** @type {const} */ (["rows", "cols", "shape"])) $(id).value = `${model.doc.maze[id]}`;
  notify();
  $("size-dialog").showModal();
}

$("size-form").onsubmit = guarded(({ submitter }) =>
  SIZE_ACTIONS[/** @type {HTMLButtonElement} */ (submitter).value]?.(sizeIn("")),
);
$("new").onclick = () => askForSize(true);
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
  const [outline, { style, shape }] = [$("outline").value, model.doc.maze];
  for (const prefix of ["", "make-"]) {
    const [chosen, isFixed] = [$(`${prefix}shape`).value, Boolean(prefix) && outline === "inside"];
    setText(`${prefix}rows-label`, chosen === "round" ? "Rings" : "Rows");
    // An outline's own proportions decide the columns.
    $(`${prefix}cols-field`).hidden = $(`${prefix}cols`).disabled = chosen === "round" || Boolean(prefix && outline);
    $(`${prefix}style-field`).hidden = chosen !== "square" || isFixed;
  }
  $("make-size").hidden = outline === "inside";
  $("word-field").hidden = $("word").disabled = outline !== "word";
  $("silhouette").hidden = outline !== "picture";
  setText("silhouette", silhouette?.name ?? "Choose or drop a picture");
  setText("convert", style === "walls" ? "To blocks" : "To thin walls");
  $("convert").hidden = shape !== "square";
  if (!state.catalogue) return;
  const { generators, masks } = state.catalogue;
  const named = Object.fromEntries(masks.map((name) => [name, { label: capitalised(name) }]));
  const target = outline === "inside" ? shape : $("make-shape").value;
  fillMenu("outline", { "": { label: "None" }, ...named, ...OWN_OUTLINES });
  offer("algorithm", generators, (row) => row.shapes.includes(target) && (row.masks || !outline));
  setText("look", generators[$("algorithm").value].look);
});

const facts = survey("making.facts", () => state.tab === "make");
when(
  () => state.tab === "make" && [facts().value, facts().error, answer().value],
  () => {
    const [{ value, error }, found] = [facts(), $("show-path").checked ? answer().value : undefined];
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
