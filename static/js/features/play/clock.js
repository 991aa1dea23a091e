// The time of a game. It runs from the first move, for as long as the game is on screen.
import * as model from "../../core/document.js";
import { choose, setting } from "../../core/storage/settings.js";

/** The game that is being timed, and the moment at which its time was 0. @type {{doc: Doc, zero: number} | undefined} */
let running;

/** @param {number} ms */
export const asMinutes = (ms) => `${Math.floor(ms / 60_000)}:${String(Math.floor(ms / 1000) % 60).padStart(2, "0")}`;

export const elapsed = () => (running ? performance.now() - running.zero : (model.doc.game?.ms ?? 0));

/** Goes on from the open game's time, unless that game has not begun or is over. */
export function start() {
  const { doc } = model;
  running = undefined;
  if (!doc.game?.moves || doc.game.isOver || document.hidden) return;
  const [id, moves, ms] = JSON.parse(setting("stopped-clock") || "[]");
  const isThisGame = id === doc.id && moves === doc.game.moves;
  running = { doc, zero: performance.now() - Math.max(doc.game.ms, isThisGame ? ms : 0) };
}

/** The time goes in a setting, which is written at once. A page that is closing cannot wait for the database. */
export function stop() {
  if (running) choose("stopped-clock", JSON.stringify([running.doc.id, running.doc.game?.moves, elapsed()]));
  running = undefined;
}

export function reset() {
  running = undefined;
  choose("stopped-clock", "");
}
