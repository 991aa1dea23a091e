// Editing without a pointer: a cursor moves over the cells while the maze has focus.
import * as model from "../document.js";
import { announce } from "../messages.js";
import { mode } from "../mode.js";
import { set, when } from "../state.js";
import { alignment, boardOf, directionOf, isOpen, isSolid, least, place } from "../view/board.js";
import { camera, canvases, redraw } from "../view/stage.js";
import { paint, placeEnd, toggle, wallOf } from "./edits.js";
import { ARROWS, nameOf } from "./keyboard.js";
import { withBrush } from "./tools.js";

/** @type {Record<string, string>} */
const END_KEYS = { s: "start", g: "goal", a: "goals" };

let cursor = 0;
/** Which side of its cell Enter toggles. A cell may have more sides than there are arrows. */
let picked = -1;

function showCursor() {
  const [{ maze }, sides] = [model.doc, boardOf().sides(cursor)];
  set({ pointer: { cell: cursor, cursor, hover: wallOf(cursor, sides[picked]) } });
  camera.reveal(boardOf().centre(cursor));
  redraw();
  const walls = sides.filter((side) => !isOpen(maze, side));
  const facts = [
    place(cursor),
    cursor === maze.start && "start",
    maze.goals.includes(cursor) && "goal",
    isSolid(maze, cursor) ? "block" : maze.ground && `cost ${maze.ground[cursor]}`,
    walls.length ? `walls ${walls.map((side) => directionOf(cursor, side)).join(", ")}` : "no walls",
    sides[picked] && `Enter toggles the wall ${directionOf(cursor, sides[picked])}`,
  ];
  announce(facts.filter(Boolean).join("; "));
}

/** @type {NonNullable<Mode["key"]>} */
export function key(event) {
  if (event.target !== canvases[0]) return false;
  const [sides, letter] = [boardOf().sides(cursor), nameOf(event)];
  const side = ARROWS[event.key] && least(sides, (each) => -alignment(cursor, each, ARROWS[event.key]));
  const isBlocks = model.doc.maze.style === "blocks";
  /** @param {Side | undefined} each @returns {Spot | null} */
  const spotAt = (each) =>
    isBlocks && typeof each?.beyond === "number" ? [each.beyond, each.beyond] : wallOf(cursor, each);
  if (side && event.shiftKey) toggle(spotAt(side));
  else if (side) [cursor, picked] = [side.beyond ?? cursor, -1];
  else if (letter in END_KEYS) placeEnd[END_KEYS[letter]](cursor);
  else if (letter === "t") withBrush((cost) => paint([cursor], cost));
  else if (letter === "w" && !isBlocks) picked = (picked + 1) % sides.length;
  else if (letter === "enter" || letter === " ") toggle(isBlocks ? [cursor, cursor] : spotAt(sides[picked]));
  else return false;
  model.endStroke();
  showCursor();
  return true;
}

canvases[0].addEventListener("focus", () => {
  if (model.isOpen() && mode().key === key && canvases[0].matches(":focus-visible")) showCursor();
});
canvases[0].addEventListener("blur", () => set({ pointer: {} }));
when(
  () => [model.doc.maze],
  () => {
    [cursor, picked] = [model.doc.maze.start ?? 0, -1];
  },
);
