// Playback: one player, or two on one timeline. A player is a search, a student's run or a maze being made.
import * as model from "../../core/document.js";
import { $, el, figure, setText } from "../../core/dom.js";
import { listenTo } from "../../core/input/gestures.js";
import { announce } from "../../core/messages.js";
import { enter, mode } from "../../core/mode.js";
import { heat } from "../../core/solving.js";
import { derived, notify, set, show, when } from "../../core/state.js";
import { setting } from "../../core/storage/settings.js";

const SLOWEST_STEPS_A_SECOND = 2;
const LONGEST_SHOW_SECONDS = 25;
const ENTRY_PIXELS = 22;
const TALLEST_LIST = 1e7; // Browsers allow an element little more.

/** @typedef {{inputs: () => unknown[], holds?: () => boolean, record: (signal: AbortSignal) => Promise<Player[]>}} Programme */

/** @type {Programme | undefined} */
let programme;
let position = 0;
let frame = 0;

const cast = derived(
  () => mode().name === "watch" && [mode(), ...(programme?.inputs() ?? [])],
  (signal) => /** @type {Programme} */ (programme).record(signal),
);
export const players = () => cast().value ?? [];
const length = () => Math.max(0, ...players().map((player) => player.length));

/** @param {number} step It may have a fraction, which builds up while playing slowly. */
function seek(step) {
  position = Math.max(0, Math.min(length(), step));
  for (const player of players()) player.seek(Math.min(player.length, Math.floor(position)));
  notify();
}

function pause() {
  cancelAnimationFrame(frame);
  frame = 0;
  notify();
}

function play() {
  seek(position >= length() ? 0 : position);
  // Short searches go slowly enough to read, and long ones finish before the audience tires.
  const rate = Math.max(SLOWEST_STEPS_A_SECOND, length() / LONGEST_SHOW_SECONDS);
  let last = performance.now();
  frame = requestAnimationFrame(function advance(now) {
    const next = position + (Math.max(0, Math.min(250, now - last)) / 1000) * rate * Number(setting("speed"));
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
  announce(players()[0]?.sentence ?? "");
}

/** @type {Record<string, [key: string, action: () => void]>} */
const CONTROLS = {
  first: ["Home", () => jump(0)],
  back: ["ArrowLeft", () => jump(Math.floor(position) - 1)],
  play: [" ", () => (frame ? pause() : play())],
  forward: ["ArrowRight", () => jump(Math.floor(position) + 1)],
  last: ["End", () => jump(length())],
  done: ["Escape", () => enter(null)],
};
for (const [id, [, action]] of Object.entries(CONTROLS)) $(id).onclick = action;
$("scrubber").oninput = () => jump($("scrubber").valueAsNumber);

/** A focused control keeps the keys that work it. The speed menu keeps Up and Down. @param {KeyboardEvent} event */
function key(event) {
  const target = /** @type {Element} */ (event.target);
  const isOwn = event.key === " " ? "aside *, header *, #toolbar *, #done" : "aside select, #tools *";
  if (event.shiftKey || (event.key !== "Escape" && target.matches(isOwn))) return false;
  const action = Object.values(CONTROLS).find(([name]) => name === event.key)?.[1];
  action?.();
  return Boolean(action);
}

/** Plays a programme, again whenever its inputs change, until the maze does. @param {Programme} next */
export function watch(next) {
  const { revision } = model;
  programme = next;
  enter({
    name: "watch",
    shows: ["maze", "grid", "panel"],
    holds: () => revision === model.revision && next.holds?.() !== false,
    scenes: () => (players().length ? players().map(({ scene }) => ({ heat: heat().value?.shades, ...scene })) : [{}]),
    status: () => (players().length ? [`Step ${figure(Math.floor(position))} of ${figure(length())}`] : ["Recording…"]),
    key,
  });
}

when(
  () => [cast().value, cast().error],
  () => {
    const { value, error } = cast();
    pause();
    if (error) enter(null);
    if (error) throw error;
    if (!value) return;
    $("scrubber").max = String(length());
    seek(value[0].firstStep ?? 0); // A run that has failed opens at the step that goes wrong.
    if (!document.activeElement?.matches("aside input")) $("play").focus({ preventScroll: true });
    if (value[0].firstStep === undefined && !matchMedia("(prefers-reduced-motion: reduce)").matches) play();
  },
);

// On a phone, two mazes need the sheet's room.
when(
  () => players().length > 1 && [],
  (signal) => {
    set({ isSheetAway: true });
    signal.onabort = () => set({ isSheetAway: false });
  },
);

/** Only the entries in sight exist, since a queue may hold a million. @param {number} index */
function showStructure(index) {
  const [box, structure] = [$(`structure-${index}`), players()[index]?.structure];
  box.hidden = !structure;
  if (!structure) return;
  const [scroller, list] = [$(`entries-${index}`), /** @type {HTMLElement} */ (box.querySelector("ol"))];
  setText(`structure-name-${index}`, `${structure.name}: ${figure(structure.size)}`);
  const fitting = Math.max(1, Math.floor(scroller.clientHeight / ENTRY_PIXELS));
  const unseen = Math.max(0, structure.size - fitting);
  const travel = Math.min(TALLEST_LIST, unseen * ENTRY_PIXELS);
  /** @type {HTMLElement} */ (list.parentElement).style.height = `${scroller.clientHeight + travel}px`;
  const first = travel && Math.min(unseen, Math.round((unseen * scroller.scrollTop) / travel));
  list.className = first ? "" : "from-first";
  list.replaceChildren(
    ...structure
      .entries(first, fitting)
      .map(([cell, ...figures]) => el("li", {}, cell, ...figures.map((each) => el("small", {}, each)))),
  );
}

show(() => {
  $("second").hidden = !$("stage").classList.toggle("pair", players().length > 1);
  $("key").style.visibility = players()[0]?.structure ? "" : "hidden";
  setText("play", frame ? "Pause" : "Play");
  $("scrubber").value = String(Math.floor(position));
  for (const index of [0, 1]) {
    const player = players()[index];
    $(`caption-${index}`).hidden = !player;
    setText(`label-${index}`, player ? `${player.label}:` : "");
    setText(`sentence-${index}`, player?.sentence ?? "");
    showStructure(index);
  }
});
listenTo(/** @type {HTMLCanvasElement} */ ($("second").querySelector("canvas")));
for (const index of [0, 1]) {
  $(`entries-${index}`).onscroll = () => showStructure(index);
  new ResizeObserver(notify).observe($(`entries-${index}`));
}
