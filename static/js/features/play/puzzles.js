// New puzzles: chosen by shape and level, or made like the one that was just finished.
import * as model from "../../core/document.js";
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
  if (SHAPES[shape]?.hasRings) return { shape, rows: Math.ceil(rows / 2) };
  return { shape, rows, cols: SHAPES[shape]?.hasNarrowCells ? 2 * rows - 1 : rows };
}

/** On the other tabs too, until the player asks. @param {Pick<Doc, "choice">} doc */
export const withSolutionHidden = ({ choice }) => ({ choice: { ...choice, "show-path": "false" } });

/** @param {Recipe} recipe */
async function generate(recipe) {
  await (await load("make")).generate(recipe);
  model.describe({ isPuzzle: true, ...withSolutionHidden(model.doc) });
  set({ isSheetAway: true });
  canvases[0].focus();
}

/** A maze of the open one's kind. @param {string | null | undefined} difficulty @param {number} [growth] */
function another(difficulty, growth = 1) {
  const { maze, recipe } = model.doc;
  /** @param {number} cells */
  const rooms = (cells) => Math.max(3, Math.ceil((maze.style === "blocks" ? (cells - 1) / 2 : cells) * growth));
  const outline = recipe?.mask
    ? { mask: recipe.mask }
    : maze.ground?.includes(0)
      ? { inside: maze }
      : { cols: rooms(maze.cols) };
  const { shape, style } = maze;
  const rows = recipe?.mask && !recipe.rows ? undefined : rooms(maze.rows); // A word that was sized to print stays so.
  return generate({ shape, style, rows, algorithm: recipe?.algorithm, difficulty, ...outline });
}

$("another").onclick = guarded(() => another(model.doc.recipe?.difficulty));
$("harder").onclick = guarded(() => {
  const level = LEVELS.findIndex(({ difficulty }) => difficulty === (model.doc.recipe?.difficulty ?? "medium"));
  return another(LEVELS[Math.min(level + 1, 2)].difficulty, 1.25);
});

$("new-puzzle").hidden = !hasFeature("make");
addTiles("puzzle-shape", SHAPES);
when(
  () => [setting("puzzle-shape")],
  () => {
    const buttons = LEVELS.map(({ difficulty, label, rows }) => {
      const recipe = sizeOf(setting("puzzle-shape"), rows);
      const onclick = guarded(() => generate({ ...recipe, difficulty }));
      return el("button", { type: "button", onclick }, thumbnail({ label, recipe }), label);
    });
    $("puzzles").replaceChildren(...buttons);
  },
);
