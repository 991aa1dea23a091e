// Walking through the maze oneself. It needs Python only for hints and for the best possible count of moves.
import * as model from "../../core/document.js";
import { $, count, setText } from "../../core/dom.js";
import { python } from "../../core/engine.js";
import { hasFeature } from "../../core/features.js";
import { ARROWS } from "../../core/input/keyboard.js";
import { announce } from "../../core/messages.js";
import { shows } from "../../core/mode.js";
import { isSolvable } from "../../core/solving.js";
import { derived, notify, show, state, when } from "../../core/state.js";
import { isOn } from "../../core/storage/settings.js";
import { showTab } from "../../core/tabs.js";
import { alignment, boardOf, directionOf, distance, isOpen, least } from "../../core/view/board.js";
import { camera, canvases, fit } from "../../core/view/stage.js";
import * as clock from "./clock.js";
import { drawCompass, drawFog, drawHint, drawToken } from "./drawing.js";
import { withSolutionHidden } from "./puzzles.js";
import { Token } from "./token.js";

const HINTED_MOVES = 5;
const [SMALLEST_CELL, FOLLOWED_CELL] = [15, 30];
const SWIPE_PIXELS = 24;
const AS_WELL_AIMED = 0.3; // Sides this near the best in direction take turns, so that four arrows reach all six.
/** @type {Record<string, Point>} By their place on the keyboard, whatever letters they have. */
const KEYS = {
  ...ARROWS,
  ...{ KeyW: ARROWS.ArrowUp, KeyA: ARROWS.ArrowLeft, KeyS: ARROWS.ArrowDown, KeyD: ARROWS.ArrowRight },
  ...{ KeyQ: { x: -1, y: -1 }, KeyE: { x: 1, y: -1 }, KeyZ: { x: -1, y: 1 }, KeyC: { x: 1, y: 1 } },
};

const token = new Token();
/** The move at which each cell was last entered. @type {Map<number, number>} */
const entered = new Map();
/** @type {{game: Game, line: number[]} | undefined} */
let hint;
let isHintDue = false;
/** @type {Game} */
let fresh;

const isPlaying = () => shows("play") && isSolvable();
function game() {
  const start = model.doc.maze.start ?? 0;
  if (fresh?.trail[0] !== start) fresh = { trail: [start], moves: 0, ms: 0 };
  return model.doc.game ?? fresh;
}
const here = () => game().trail[game().trail.length - 1];

/** A player counts moves, takes no diagonals and pays no costs. @param {number} start @param {AbortSignal} [signal] @returns {Promise<Answer>} */
function solveFrom(start, signal) {
  const { maze } = model.doc;
  const ground = maze.ground?.map((cost) => Math.min(cost, 1)) ?? null;
  return python.call("solving.solve", { maze: { ...maze, start, ground, diagonal: false } }, signal);
}
const best = derived(
  () => isPlaying() && [model.revision],
  (signal) => solveFrom(game().trail[0], signal),
);

const ways = (cell = here()) =>
  boardOf()
    .sides(cell)
    .filter((side) => isOpen(model.doc.maze, side));
/** @param {Side} side */
const cellBeyond = (side) => /** @type {number} */ (side.beyond);

/** @param {Side | undefined} side @returns {boolean} Whether the game goes on from there. */
function step(side) {
  const { trail, moves, isOver } = game();
  if (!side || isOver || best().value?.solved === false) return false;
  const [cell, ms] = [cellBeyond(side), clock.elapsed()];
  const [back, hasWon] = [trail.indexOf(cell), model.doc.maze.goals.includes(cell)];
  if (!moves) model.describe(withSolutionHidden(model.doc));
  model.describe({
    game: { trail: back < 0 ? [...trail, cell] : trail.slice(0, back + 1), moves: moves + 1, ms, isOver: hasWon },
  });
  clock.start();
  entered.set(cell, moves + 1);
  token.go(boardOf().centre(cell), hasWon);
  if (!hasWon)
    announce(
      `Move ${moves + 1}. Open: ${ways()
        .map((way) => directionOf(cell, way))
        .join(", ")}`,
    );
  return !hasWon;
}

/** @param {Point} direction */
function wayTowards(direction) {
  /** @param {Side} side */
  const aim = (side) => alignment(here(), side, direction);
  const sorted = ways()
    .filter((side) => aim(side) > 0.35)
    .sort((a, b) => aim(b) - aim(a));
  const alike = sorted.filter((side) => aim(sorted[0]) - aim(side) < AS_WELL_AIMED);
  return least(alike, (side) => entered.get(cellBeyond(side)) ?? -1);
}

/** Goes on for as long as a step comes nearer, so a finger need not keep to the corridor. @param {Point} point */
function approach(point) {
  /** @param {number} cell */
  const gap = (cell) => distance(boardOf().centre(cell), point);
  let side;
  do side = least(ways(), (way) => gap(cellBeyond(way)));
  while (side && gap(cellBeyond(side)) < gap(here()) - 0.1 && step(side));
}

/** Runs along a corridor, round its bends, to the next choice. @param {Point} direction */
function run(direction) {
  const first = here();
  for (let [behind, side] = [first, wayTowards(direction)]; step(side) && here() !== first; behind = here()) {
    const onward = ways().filter(({ beyond }) => beyond !== behind);
    side = onward.length === 1 ? onward[0] : undefined;
  }
}

/** A press near the token that never moves is a tap. @param {Point} origin @returns {Stroke} */
function lead(origin) {
  let hasMoved = false;
  return {
    move(point) {
      hasMoved = true;
      approach(point);
    },
    release: () => hasMoved || approach(origin),
  };
}

/** A drag from the token leads it. Elsewhere, a swipe sends it off and a tap calls it. @type {NonNullable<Mode["press"]>} */
function press(origin, scale) {
  if (!isPlaying()) return null;
  if (distance(origin, boardOf().centre(here())) < Math.max(1.2, SWIPE_PIXELS / scale)) return lead(origin);
  let hasSwiped = false;
  return {
    move(point) {
      if (hasSwiped || distance(origin, point) * scale < SWIPE_PIXELS) return;
      const [x, y] = [point.x - origin.x, point.y - origin.y];
      hasSwiped = true;
      run(model.doc.maze.shape !== "square" ? { x, y } : Math.abs(x) > Math.abs(y) ? { x, y: 0 } : { x: 0, y });
    },
    release: () => hasSwiped || approach(origin),
  };
}

/** @type {NonNullable<Mode["key"]>} */
function key(event) {
  const direction = KEYS[event.key] ?? KEYS[event.code];
  if (!direction || !isPlaying() || event.target instanceof HTMLSelectElement) return false;
  const side = wayTowards(direction);
  if (side) step(side);
  else if (!game().isOver) announce("A wall is in the way");
  return true;
}

/** @returns {Status} */
function status() {
  const [{ moves, ms, isOver }, fewest] = [game(), best().value?.moves];
  if (!model.isOpen()) return ["Opening the puzzle…"];
  if (!isSolvable())
    return ["A game needs a start and a goal.", " Place what is missing on the Solve tab, or choose a new puzzle."];
  if (fewest === null) return ["This maze has no solution,", " so it cannot be won. Choose a new puzzle."];
  const score =
    fewest === undefined ? "" : moves === fewest ? " That is the best possible!" : ` The best possible is ${fewest}.`;
  if (isOver) return ["Finished", ` in ${count(moves, "move")} and ${clock.asMinutes(ms)}.${score}`];
  if (isHintDue && !python.ready) return ["A hint is on its way.", " Python is still loading, and you can play on."];
  return ["Find the way to G.", " Drag, swipe or use the arrow keys."];
}

/** @returns {Partial<Scene>} */
function scene() {
  if (!isPlaying()) return {};
  const { trail } = game();
  return {
    // The trail ends where the token is drawn, which may be a few moves behind.
    path: token.lag ? trail.slice(0, Math.max(1, trail.length - token.lag)) : trail,
    drawUnderEnds(context, view, palette) {
      if (hint?.game === game()) drawHint(context, view, hint.line, palette);
      if (isOn("fog") && !game().isOver) drawFog(context, view, token.point, palette);
    },
    drawOverEnds(context, view, palette) {
      drawCompass(context, view, token.point, model.doc.maze.goals, palette);
      drawToken(context, view, token, palette);
    },
    rulers: false,
  };
}

/** @type {Mode} */
const playing = {
  name: "play",
  shows: ["maze", "grid", "panel"],
  scenes: () => [scene()],
  status,
  press,
  key,
  aim: () => ({ pointer: "pointer" }),
  focus: () => canvases[0].focus(),
};

export const mode = () => (state.tab === "play" ? playing : undefined);

/** @param {Doc} doc */
export function prepare(doc) {
  if (!doc.choice?.["show-path"]) Object.assign(doc, withSolutionHidden(doc));
}

// A maze that is being played opens here, unless its solution has been asked for.
when(
  () => [model.doc],
  () => {
    const { game, isPuzzle, changed } = model.doc;
    if ((game || (isPuzzle && !changed)) && !isOn("show-path")) return showTab("play");
  },
);

function restart() {
  clock.start();
  entered.clear();
  token.place(boardOf().centre(here()));
}

when(
  () => isPlaying() && [model.revision, model.doc.maze],
  (signal) => {
    if (camera.scale * boardOf().room * 2 < SMALLEST_CELL) camera.zoom(FOLLOWED_CELL / camera.scale);
    restart();
    const ticking = setInterval(() => setText("clock", clock.asMinutes(clock.elapsed())), 250);
    signal.onabort = () => {
      clearInterval(ticking);
      clock.stop();
      isHintDue = false;
      fit();
    };
  },
);
// The clock waits for a player who has left the page.
document.addEventListener("visibilitychange", () => (document.hidden || !isPlaying() ? clock.stop() : clock.start()));
addEventListener("pagehide", clock.stop);

$("restart").onclick = () => {
  model.describe({ game: { ...fresh } });
  clock.reset();
  restart();
};
$("hint").onclick = () => {
  isHintDue = true;
  notify();
};

// If the player moves on while Python loads, the hint starts from the new place.
when(() => isHintDue && isPlaying() && [game()], giveHint);

/** @param {AbortSignal} signal */
async function giveHint(signal) {
  const { path } = await solveFrom(here(), signal).catch((error) => {
    if (!signal.aborted) isHintDue = false;
    throw error;
  });
  signal.throwIfAborted();
  isHintDue = false;
  const line = [...path.slice(0, HINTED_MOVES + 1)];
  const steps = line
    .slice(1)
    .map((cell, at) =>
      directionOf(line[at], /** @type {Side} */ (ways(line[at]).find(({ beyond }) => beyond === cell))),
    );
  hint = { game: game(), line };
  announce(`Go ${steps.join(", ")}`);
  notify();
}

show(() => {
  const isOver = isPlaying() && Boolean(game().isOver);
  const { maze, recipe } = model.doc;
  $("encore").hidden = !isOver || !hasFeature("make");
  // An outline that is known only by its cells cannot grow.
  $("harder").hidden = isOver && recipe?.difficulty === "hard" && !recipe.mask && Boolean(maze.ground?.includes(0));
  $("hint").disabled = !isPlaying() || isOver || best().value?.solved === false;
  $("restart").disabled = !isPlaying() || !game().moves;
});
