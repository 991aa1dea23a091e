// Playback of one solver, or of two on one timeline.
import * as model from "../document.js";
import { $, el, figure, fillMenu, isTyping, place } from "../dom.js";
import { catalogue, python } from "../engine.js";
import { announce, guarded } from "../messages.js";
import { Replay } from "../replay.js";
import { chosenSolver } from "../solving.js";
import { canvases, layers, redraw } from "../view/stage.js";
import { showTab } from "./tabs.js";

const ENTRIES_SHOWN = 8;
const SLOWEST_STEPS_A_SECOND = 2;
const LONGEST_SHOW_SECONDS = 25;

/** @typedef {Pick<SolverInfo, "label" | "structure" | "score">} Cast */

/** @type {(Cast & {replay: Replay})[]} */
let players = [];
let position = 0;
let frame = 0;
/** The user's own solver, for as long as its run is of the maze on screen. @type {Recording | null} */
export let mine = null;
let first = "";

const length = () => Math.max(...players.map(({ replay }) => replay.length));

/** @param {(typeof players)[number]} player */
function sentenceOf({ replay }) {
  const sentence = replay.sentence.replace("{cell}", place(model.doc.maze, replay.current ?? 0));
  return replay.step === replay.length ? `${sentence}. ${replay.recording.headline}` : sentence;
}

/** @param {(typeof players)[number]} player */
function structureOf(player) {
  const { entries, size } = player.replay.structure(ENTRIES_SHOWN);
  const lines = entries.map(
    ({ cell, score }) => place(model.doc.maze, cell) + (player.score ? ` · ${player.score} ${score}` : ""),
  );
  if (size > entries.length) lines.push(`and ${figure(size - entries.length)} more`);
  const order = player.replay.stack.length ? "top first" : "front first";
  return el(
    "div",
    {},
    el("p", { className: "sentence" }, sentenceOf(player)),
    el("p", { className: "quiet" }, player.structure && `${player.structure}: ${figure(size)}, ${order}`),
    el("ol", {}, ...lines.map((line) => el("li", {}, line))),
  );
}

/** @param {number} step It may have a fraction, which builds up while playing slowly. */
function seek(step) {
  position = Math.max(0, Math.min(length(), step));
  for (const { replay } of players) replay.seek(Math.floor(position));
  layers.playback = players.map(({ replay: { states, path, current } }) => ({ states, path, current }));
  $("scrubber").value = String(Math.floor(position));
  $("step").textContent = `Step ${figure(Math.floor(position))} of ${figure(length())}`;
  $("structures").replaceChildren(...players.map(structureOf));
  redraw();
}

function pause() {
  cancelAnimationFrame(frame);
  frame = 0;
  $("play").textContent = "Play";
}

function play() {
  if (position >= length()) seek(0);
  $("play").textContent = "Pause";
  // Short searches go slowly enough to read, and long ones finish before the audience tires.
  const rate = Math.max(SLOWEST_STEPS_A_SECOND, length() / LONGEST_SHOW_SECONDS);
  let last = performance.now();
  frame = requestAnimationFrame(function advance(now) {
    const next = position + (Math.max(0, Math.min(250, now - last)) / 1000) * rate * Number($("speed").value);
    last = now;
    if (Math.floor(next) === Math.floor(position)) position = next;
    else seek(next);
    if (position >= length()) pause();
    else frame = requestAnimationFrame(advance);
  });
}

/** @param {number} step */
function jump(step) {
  pause();
  seek(step);
  announce(sentenceOf(players[0]));
}

function showPlayers() {
  $("transport").hidden = $("playback").hidden = !players.length;
  $("second").hidden = $("caption-0").hidden = players.length < 2;
  for (const [index, { label }] of players.entries()) $(`caption-${index}`).textContent = label;
}

export function stopWatching() {
  python.cancel("watch");
  pause();
  players = layers.playback = [];
  $("rival").value = "";
  showPlayers();
  redraw();
}

/** @param {string} solver @returns {Promise<(typeof players)[number]>} */
async function playerFor(solver) {
  const { maze } = model.doc;
  if (solver === "mine" && mine) {
    return { label: "My solver", structure: "", score: "", replay: new Replay(maze.cells.length, mine) };
  }
  const choice = solver === $("solver").value ? chosenSolver() : { solver };
  const recording = await python.call("solving.playback", { maze, ...choice }, "watch");
  return { ...(await catalogue).solvers[solver], replay: new Replay(maze.cells.length, recording) };
}

/** @param {string} solver A name in the catalogue, or "mine". */
export async function watch(solver) {
  first = solver;
  const cast = [await playerFor(solver)];
  if ($("rival").value) cast.push(await playerFor($("rival").value));
  pause();
  players = cast;
  showTab("solve");
  showPlayers();
  $("scrubber").max = String(length());
  seek(0);
  $("play").focus({ preventScroll: true });
  canvases[0].scrollIntoView({ block: "nearest" });
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) play();
}

const mineOption = new Option("My solver", "mine");

/** @param {Recording | null} recording */
export function setMine(recording) {
  mine = recording;
  $("watch-mine").hidden = !recording;
  if (recording) $("rival").add(mineOption);
  else mineOption.remove();
}

/** @type {Record<string, [key: string, action: () => void]>} */
const CONTROLS = {
  first: ["Home", () => jump(0)],
  back: ["ArrowLeft", () => jump(Math.floor(position) - 1)],
  play: [" ", () => (frame ? pause() : play())],
  forward: ["ArrowRight", () => jump(Math.floor(position) + 1)],
  last: ["End", () => jump(length())],
  done: ["Escape", stopWatching],
};
for (const [id, [, action]] of Object.entries(CONTROLS)) $(id).onclick = action;

// In the capture phase, so that the arrows step the playback instead of moving the maze's cursor.
document.addEventListener(
  "keydown",
  (event) => {
    const target = /** @type {Element} */ (event.target);
    const modified = event.shiftKey || event.ctrlKey || event.metaKey || event.altKey;
    if (!players.length || modified || isTyping(target) || target.closest("dialog, select, [role=tab]")) return;
    if (event.key === " " && target.matches("button, summary, input") && !target.matches("#transport :not(#done)"))
      return;
    const action = Object.values(CONTROLS).find(([key]) => key === event.key)?.[1];
    if (!action) return;
    event.preventDefault();
    action();
  },
  true,
);

$("scrubber").oninput = () => jump($("scrubber").valueAsNumber);
$("watch").onclick = guarded(() => watch($("solver").value));
$("watch-mine").onclick = guarded(() => watch("mine"));
$("rival").onchange = guarded(() => watch(first));
for (const id of ["solver", "order"]) {
  $(id).addEventListener(
    "change",
    guarded(() => (players.length ? watch($("solver").value) : stopWatching())),
  );
}
model.on("change", () => {
  stopWatching();
  setMine(null);
});
catalogue.then(({ solvers }) => fillMenu("rival", solvers));
