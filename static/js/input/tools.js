// The tool in hand, and what it does where it is pressed. A maze that lacks an end gets the tool that places it.
import * as model from "../document.js";
import { $ } from "../dom.js";
import { isOnPicture, mode } from "../mode.js";
import { notify, show } from "../state.js";
import { boardOf, distance } from "../view/board.js";
import { markRadius } from "../view/renderer.js";
import { placeEnd, wallAt } from "./edits.js";
import { carryEnd, groundStroke, wallStroke } from "./strokes.js";

const SMALLEST_HOVER_PIXELS = 4;

const buttons = [.../** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("[name=tool]"))];
/** @type {{tool: string, subject: unknown, missing: string | null} | undefined} The user's choice, and what it was made for. */
let chosen;

export function missingEnd() {
  const { start, goals } = mode().ends?.() ?? model.doc.maze;
  return start === null ? "start" : goals.length ? null : "goal";
}

/** A picture stays the same through all its readings. */
const subject = () => (isOnPicture() ? model.doc.picture?.file : model.doc.maze);

export function tool() {
  if (chosen?.subject === subject() && chosen && chosen.missing === missingEnd()) return chosen.tool;
  // A stray touch on a photo should move it, and not paint on it.
  return missingEnd() ?? (isOnPicture() ? "pan" : "wall");
}

/** The cost that the terrain brush paints. */
export const brush = () => Math.max(0, Math.min(255, Math.round(Number($("cost").value || 1))));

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
  if (held === "goal" && $("several-goals").checked && cell !== null) {
    placeEnd.goals(end !== undefined && maze.goals.includes(end) ? end : cell);
    return { move() {} };
  }
  if (held in placeEnd && cell !== null) {
    placeEnd[held](cell);
    return carryEnd(cell, held === "start");
  }
  if (held === "ground") return cell === null ? null : groundStroke(point, brush());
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

for (const button of buttons) {
  button.oninput = () => {
    chosen = { tool: button.value, subject: subject(), missing: missingEnd() };
  };
}
for (const button of $("grounds").querySelectorAll("button")) {
  button.onclick = () => {
    $("cost").value = button.value;
    notify();
  };
}
show(() => {
  for (const button of buttons) {
    button.checked = button.value === tool();
    button.parentElement?.classList.toggle("chosen", button.checked);
  }
  $("goal-options").hidden = tool() !== "goal" || Boolean(missingEnd());
  $("grounds").hidden = tool() !== "ground";
  for (const button of $("grounds").querySelectorAll("button")) {
    button.setAttribute("aria-pressed", String(Number(button.value) === brush()));
  }
});
