// The choice of a new puzzle, by its shape and its level.
import { $, el } from "../../core/dom.js";
import { hasFeature, load } from "../../core/features.js";
import { guarded, set, when } from "../../core/state.js";
import { setting } from "../../core/storage/settings.js";
import { canvases } from "../../core/view/stage.js";
import { addTiles, SHAPES, thumbnail } from "../../shared/thumbnails.js";

const LEVELS = [
  { difficulty: "easy", label: "Easy", rows: 8 },
  { difficulty: "medium", label: "Medium", rows: 14 },
  { difficulty: "hard", label: "Hard", rows: 22 },
];

/** About as wide as it is high. @param {string} shape @param {number} rows */
function sizeOf(shape, rows) {
  if (shape === "round") return { shape, rows: Math.ceil(rows / 2) };
  return { shape, rows, cols: shape === "triangle" ? 2 * rows - 1 : rows };
}

/** @param {Recipe} recipe */
async function begin(recipe) {
  await (await load("make")).generate(recipe);
  set({ isSheetAway: true });
  canvases[0].focus();
}

$("new-puzzle").hidden = !hasFeature("make");
addTiles("puzzle-shape", SHAPES);
when(
  () => [setting("puzzle-shape")],
  () => {
    const buttons = LEVELS.map(({ difficulty, label, rows }) => {
      const recipe = sizeOf(setting("puzzle-shape"), rows);
      const onclick = guarded(() => begin({ ...recipe, difficulty }));
      return el("button", { type: "button", onclick }, thumbnail({ label, recipe }), label);
    });
    $("puzzles").replaceChildren(...buttons);
  },
);
