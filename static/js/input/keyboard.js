// Editing without a pointer, and the keys that work everywhere.
import * as model from "../document.js";
import { $, isTyping, place } from "../dom.js";
import { announce } from "../messages.js";
import { camera, canvases, fit, layers, redraw, zoom } from "../view/stage.js";
import { cellAt, isWall, placeEnd, setWalls, wallBetween } from "./edits.js";

/** @type {Record<string, [side: string, down: number, right: number]>} */
const ARROWS = {
  ArrowUp: ["above", -1, 0],
  ArrowRight: ["right", 0, 1],
  ArrowDown: ["below", 1, 0],
  ArrowLeft: ["left", 0, -1],
};
/** @type {Record<string, string>} */
const END_KEYS = { s: "start", g: "goal", a: "goals" };
/** @type {Record<string, () => void>} */
const PAGE_KEYS = {
  "?": () => $("help-dialog").showModal(),
  "+": () => zoom(1.5),
  "=": () => zoom(1.5),
  "-": () => zoom(1 / 1.5),
  0: fit,
};

let cursor = 0;

/** @param {(typeof ARROWS)[string]} arrow */
function beside([, down, right]) {
  const { maze } = model.doc;
  const cell = cellAt(maze, Math.floor(cursor / maze.cols) + down, (cursor % maze.cols) + right);
  return { cell, spot: wallBetween(maze.style === "blocks" ? cell : cursor, cell) };
}

function showCursor() {
  const { maze } = model.doc;
  layers.pointer = { cursor };
  camera.reveal(Math.floor(cursor / maze.cols), cursor % maze.cols);
  redraw();
  const walls = Object.values(ARROWS).filter((arrow) => {
    const { spot } = beside(arrow);
    return !spot || isWall(spot);
  });
  const facts = [
    place(maze, cursor),
    cursor === maze.start && "start",
    maze.goals.includes(cursor) && "goal",
    maze.style === "blocks" && maze.cells[cursor] && "block",
    walls.length ? `walls ${walls.map(([side]) => side).join(", ")}` : "no walls",
  ];
  $("position").textContent = place(maze, cursor);
  announce(facts.filter(Boolean).join("; "));
}

/** @param {Spot | null} spot */
const toggle = (spot) => spot && setWalls([spot], !isWall(spot));

canvases[0].addEventListener("keydown", (event) => {
  if (!model.isOpen() || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  const [arrow, end] = [ARROWS[event.key], END_KEYS[event.key.toLowerCase()]];
  if (arrow && event.shiftKey) toggle(beside(arrow).spot);
  else if (arrow) cursor = beside(arrow).cell ?? cursor;
  else if (end) placeEnd[end](cursor);
  else if (event.key !== "Enter" && event.key !== " ") return;
  else if (model.doc.maze.style === "blocks") toggle([cursor, cursor]);
  event.preventDefault();
  model.endStroke();
  showCursor();
});
canvases[0].addEventListener("focus", () => {
  if (model.isOpen() && canvases[0].matches(":focus-visible")) showCursor();
});
canvases[0].addEventListener("blur", () => {
  layers.pointer.cursor = null;
  redraw();
});

document.addEventListener("keydown", (event) => {
  if (isTyping(event.target) || document.querySelector("dialog[open]") || event.altKey) return;
  const key = event.key.toLowerCase();
  const command = { z: event.shiftKey ? model.redo : model.undo, y: model.redo }[key];
  const action = event.ctrlKey || event.metaKey ? command : PAGE_KEYS[key];
  if (!action) return;
  event.preventDefault();
  action();
});

model.on("open", () => {
  cursor = model.doc.maze.start ?? 0;
});
model.on("settle", () => {
  $("undo").disabled = !model.canUndo();
  $("redo").disabled = !model.canRedo();
});
$("undo").onclick = model.undo;
$("redo").onclick = model.redo;
$("help").onclick = PAGE_KEYS["?"];
