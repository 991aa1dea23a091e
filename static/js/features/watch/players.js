// What can be watched: a search, a generation and a student's run, each as a Player that moves to any step.
import * as model from "../../core/document.js";
import { figure } from "../../core/dom.js";
import { boardOf, place } from "../../core/view/board.js";
import { STATES } from "../../core/view/palette.js";
import { marksFor } from "./marks.js";
import { Replay } from "./replay.js";

const NO_STEP = 0xffffffff;

/** @param {number} number */
const brief = (number) => String(Math.round(number * 10) / 10);

/** @param {string} label @param {Recording} recording @param {Partial<SolverInfo>} [about] @returns {Player} */
export function searchPlayer(label, recording, { structure = "", figures = "", score = "" } = {}) {
  const replay = new Replay(model.doc.maze.cells.length, recording);
  const { cells, origins, g, h, scores } = recording.steps;
  const letters = scores.length ? [...figures] : [];
  /** @type {(letter: string, entry: number) => string} */
  const figureAt = (letter, entry) => brief({ g, h, f: scores }[letter]?.[entry] ?? 0);

  /** @param {number} cell @returns {string[] | undefined} The figure that ranks the queue, and under it what that is made of. */
  function labels(cell) {
    const step = replay.queuedAt(cell);
    const shown = step === undefined ? [] : letters.map((letter) => figureAt(letter, replay.entryOf[step]));
    return shown.length ? [shown[shown.length - 1], shown.slice(0, -1).join("+")] : undefined;
  }
  /** @param {number} cell */
  function parentOf(cell) {
    const step = replay.queuedAt(cell);
    return step === undefined || origins[step] === NO_STEP ? undefined : cells[origins[step]];
  }
  /** @param {number} entry */
  function figuresOf(entry) {
    if (letters.length) return letters.map((letter) => `${letter} ${figureAt(letter, entry)}`);
    return score && scores.length ? [`${score} ${Math.floor(scores[entry])}`] : [];
  }

  return {
    label,
    length: replay.length,
    scene: {},
    sentence: "",
    seek(step) {
      replay.seek(step);
      const { states, path, current, size } = replay;
      const sentence = replay.sentence.replace("{cell}", place(current ?? 0));
      this.sentence = step === replay.length ? `${sentence}. ${recording.headline}` : sentence;
      const marked = { states, labels: letters.length ? labels : undefined };
      this.scene = { ...marked, path, current, step, drawUnderEnds: marksFor(marked, parentOf) };
      /** @type {NonNullable<Player["structure"]>["entries"]} */
      const entries = (first, most) =>
        replay
          .structure(first, most)
          .map(({ cell, entry }) => [`(${boardOf().position(cell).join(", ")})`, ...figuresOf(entry)]);
      this.structure = structure ? { name: structure, size, entries } : undefined;
    },
  };
}

/** The open maze being made. @param {string} label @param {Generation} generation @returns {Player} */
export function generationPlayer(label, { first_cells: cells, changed, bits, origin, focus }) {
  const maze = { ...model.doc.maze, cells, start: null, goals: [] };
  // A cell is shaded until the generator has been there.
  const visits = new Uint16Array(cells.length);
  const states = new Uint8Array(cells.length).fill(STATES.visited);
  let done = 0;
  /** @param {number} step @param {number} way */
  function toggle(step, way) {
    cells[changed[step]] ^= bits[step];
    for (const cell of maze.style === "blocks"
      ? [origin[step], focus[step], changed[step]]
      : [origin[step], focus[step]]) {
      visits[cell] += way;
      states[cell] = visits[cell] ? STATES.none : STATES.visited;
    }
  }
  return {
    label,
    length: changed.length,
    scene: {},
    sentence: "",
    seek(step) {
      while (done < step) toggle(done++, 1);
      while (done > step) toggle(--done, -1);
      const last = step - 1;
      const verb = cells[changed[last]] & bits[last] ? "Build" : "Remove";
      this.sentence = step
        ? `${verb} the wall between ${place(origin[last])} and ${place(focus[last])}`
        : "Ready to start";
      if (step === this.length) this.sentence = `Done, after ${figure(step)} walls`;
      this.scene =
        step === this.length ? { heat: undefined } : { maze, states, current: focus[last], step, heat: undefined };
    },
  };
}

/** A student's run, a line of code a step. @param {Run} run @returns {Player} */
export function linePlayer(run) {
  const { steps, variables, complete } = /** @type {NonNullable<Run["lines"]>} */ (run.lines);
  const replay = new Replay(model.doc.maze.cells.length, run);
  return {
    label: "My solver",
    length: steps.length,
    firstStep: run.step ?? undefined,
    scene: {},
    sentence: "",
    seek(step) {
      const now = steps[Math.min(step, steps.length - 1)];
      const values = now.variables.map((at, place) => ({ ...variables[at], isNew: place < now.changed }));
      const isOver = step === steps.length;
      replay.seek(isOver ? replay.length : now.requests);
      const ending = `${complete ? "" : "The rest of the run is not shown. "}${run.headline}`;
      this.sentence = isOver
        ? ending
        : `${step === run.step ? "It goes wrong at line" : "Line"} ${now.line}, in ${now.function}`;
      this.line = isOver ? (run.line ?? undefined) : now.line;
      this.file = isOver ? (run.file ?? undefined) : now.file;
      this.printed = isOver ? undefined : now.printed;
      this.variables = values;
      this.scene = {
        states: replay.states,
        drawUnderEnds: marksFor(replay),
        current: replay.current,
        step,
        path: isOver ? run.verdict?.path : undefined,
      };
    },
  };
}
