// The tool in hand, and what it does where it is pressed. A maze that lacks an end gets the tool that places it.
import * as model from "../document.js";
import { $ } from "../dom.js";
import { mode, subject } from "../mode.js";
import { notify, set, show } from "../state.js";
import { choose, isOn, setting } from "../storage/settings.js";
import { boardOf, distance } from "../view/board.js";
import { markRadius } from "../view/renderer.js";
import { placeEnd, wallAt } from "./edits.js";
import { carryEnd, groundStroke, wallStroke } from "./strokes.js";

const SMALLEST_HOVER_PIXELS = 4;
const MAX_COST = 255;

/** @type {{tool: string, subject: unknown, missing: string | null} | undefined} The user's choice, and what it was made for. */
let chosen;

export function missingEnd() {
  const { start, goals } = mode().ends?.() ?? model.doc.maze;
  return start === null ? "start" : goals.length ? null : "goal";
}

export function tool() {
  if (chosen?.subject === subject() && chosen && chosen.missing === missingEnd()) return chosen.tool;
  return missingEnd() ?? mode().usualTool ?? "wall";
}

/** Paints with the terrain brush, if its cost is one that a cell can have. @template T @param {(cost: number) => T} paint */
export function withBrush(paint) {
  const cost = setting("cost");
  if (/^\d+$/.test(cost) && Number(cost) <= MAX_COST) return paint(Number(cost));
  set({ trouble: `Nothing was painted. A cost is a whole number from 1 to ${MAX_COST}, or 0 to cut cells out.` });
  return null;
}

/** The end whose mark covers a point, if any. @param {Point} point @param {number} scale */
function endUnder(point, scale) {
  const [{ start, goals, style }, board] = [model.doc.maze, boardOf()];
  const reach = 1.1 * (markRadius(board, scale) / scale);
  const block = style === "blocks" && board.cellAt(point);
  return [...(start === null ? [] : [start]), ...goals].find(
    (cell) => cell === block || distance(board.centre(cell), point) < reach,
  );
}

/** @type {NonNullable<Mode["press"]>} */
export function press(point, scale) {
  const [{ maze }, { extent }] = [model.doc, boardOf()];
  const [held, cell, end] = [tool(), boardOf().cellAt(point), endUnder(point, scale)];
  if (held === "pan") return null;
  // A double click on the start must not put the first goal there too.
  if (missingEnd() === "goal" && held === "goal" && cell === maze.start) return null;
  if (held === "goal" && isOn("several-goals") && cell !== null) {
    placeEnd.goals(end !== undefined && maze.goals.includes(end) ? end : cell);
    return { move() {} };
  }
  if (held in placeEnd && cell !== null) {
    placeEnd[held](cell);
    return carryEnd(cell, held === "start");
  }
  if (held === "ground") return cell === null ? null : withBrush((cost) => groundStroke(point, cost));
  if (end !== undefined) return carryEnd(end, end === maze.start);
  const [right, down] = [point.x - extent.x, point.y - extent.y];
  const isNearby = right > -0.5 && down > -0.5 && right < extent.width + 0.5 && down < extent.height + 0.5;
  return held === "wall" && isNearby ? wallStroke(point, scale) : null;
}

/** @type {NonNullable<Mode["aim"]>} */
export function aim(point, scale) {
  const cell = boardOf().cellAt(point);
  if (tool() === "pan" || cell === null) return { pointer: "grab" };
  if (tool() === "wall" && endUnder(point, scale) !== undefined) return { pointer: "move" };
  if (scale < SMALLEST_HOVER_PIXELS) return { pointer: "crosshair" };
  return { pointer: "crosshair", hover: tool() === "wall" ? wallAt(point) : [cell, cell] };
}

$("tools").oninput = ({ target }) => {
  chosen = { tool: /** @type {HTMLInputElement} */ (target).value, subject: subject(), missing: missingEnd() };
  notify();
};
for (const button of $("grounds").querySelectorAll("button")) button.onclick = () => choose("cost", button.value);

show(() => {
  for (const button of $("tools").querySelectorAll("input")) {
    button.checked = button.value === tool();
    button.parentElement?.classList.toggle("chosen", button.checked);
  }
  $("goal-options").hidden = tool() !== "goal" || Boolean(missingEnd());
  $("grounds").hidden = tool() !== "ground";
  for (const button of $("grounds").querySelectorAll("button")) {
    button.setAttribute("aria-pressed", String(button.value === setting("cost")));
  }
});
