// Moves through a solver's recorded steps in either direction. A move costs the steps that it passes.
import { STATES } from "../../core/view/palette.js";

const NO_STEP = 0xffffffff;

export class Replay {
  /** How many steps have been taken. */
  step = 0;
  #depth = 0;
  #waitingCount = 0;

  /** @param {number} size The maze's, in cells. @param {Recording} recording */
  constructor(size, recording) {
    const { events, cells, kinds, entered, left } = recording.steps;
    this.recording = recording;
    this.length = cells.length;
    this.states = new Uint8Array(size);
    this.after = events.map(({ state }) => STATES[/** @type {keyof typeof STATES} */ (state)] ?? 0);
    this.stackChange = events.map(({ effect }) => Number(effect === "push") - Number(effect === "pop"));
    this.queueChange = events.map(({ effect }) => Number(effect === "enqueue") - Number(effect === "take"));
    this.stack = new Uint32Array(this.stackChange.includes(1) ? size : 0);
    /** For each entry that the queue ever holds, front first, whether it is waiting now. */
    this.waiting = new Uint8Array(entered.length);
    this.entryOf = new Uint32Array(entered.length && this.length);
    for (let entry = 0; entry < entered.length; entry++) {
      this.entryOf[entered[entry]] = entry;
      if (left[entry] !== NO_STEP) this.entryOf[left[entry]] = entry;
    }
    /** For each cell, 1 more than the step at which it last joined the queue. */
    this.latest = new Uint32Array(entered.length && size);
    this.latestBefore = new Uint32Array(this.entryOf.length);
    /** What each step overwrites, for going back. */
    this.before = new Uint8Array(this.length);
    for (let step = 0; step < this.length; step++) {
      this.before[step] = this.states[cells[step]];
      this.states[cells[step]] = this.after[kinds[step]] || this.before[step];
    }
    this.states.fill(0);
  }

  /** @param {number} target */
  seek(target) {
    const end = Math.max(0, Math.min(this.length, target));
    while (this.step < end) this.#apply(this.step++, 1);
    while (this.step > end) this.#apply(--this.step, -1);
  }

  /** @param {number} step @param {number} way 1 to take the step, and -1 to take it back. */
  #apply(step, way) {
    const { cells, kinds } = this.recording.steps;
    const cell = cells[step];
    const kind = kinds[step];
    this.states[cell] = (way > 0 && this.after[kind]) || this.before[step];
    const pushed = this.stackChange[kind] * way;
    if (pushed > 0) this.stack[this.#depth] = cell;
    this.#depth += pushed;
    const queued = this.queueChange[kind] * way;
    if (queued) this.waiting[this.entryOf[step]] = queued > 0 ? 1 : 0;
    this.#waitingCount += queued;
    if (this.queueChange[kind] <= 0) return;
    if (way > 0) this.latestBefore[step] = this.latest[cell];
    this.latest[cell] = way > 0 ? step + 1 : this.latestBefore[step];
  }

  /** @returns {number | undefined} */
  get current() {
    return this.recording.steps.cells[this.step - 1];
  }

  get sentence() {
    const { events, kinds } = this.recording.steps;
    return this.step ? events[kinds[this.step - 1]].sentence : "Ready to start";
  }

  /** @returns {ArrayLike<number>} The route to the current cell; after the last step, the answer. */
  get path() {
    if (this.step === this.length) return this.recording.path;
    if (this.stack.length) return this.stack.subarray(0, this.#depth);
    const { cells, origins } = this.recording.steps;
    const route = [];
    for (let step = this.step - 1; step >= 0 && step !== NO_STEP; step = origins[step]) route.push(cells[step]);
    return route;
  }

  /** How many cells the stack or the queue holds. */
  get size() {
    return this.#depth + this.#waitingCount;
  }

  /** Some of them, from the top or the front, each with its number among the queue's entries. @param {number} first @param {number} most */
  structure(first, most) {
    const { cells, entered } = this.recording.steps;
    const top = this.stack.slice(Math.max(0, this.#depth - first - most), Math.max(0, this.#depth - first)).reverse();
    const found = Array.from(top, (cell) => ({ cell, entry: -1 }));
    for (let [entry, passed] = [-1, 0]; passed < Math.min(first + most, this.#waitingCount); passed++) {
      entry = this.waiting.indexOf(1, entry + 1);
      if (passed >= first) found.push({ cell: cells[entered[entry]], entry });
    }
    return found;
  }

  /** The step at which a cell last joined the queue, if it has. @param {number} cell */
  queuedAt(cell) {
    return this.latest[cell] ? this.latest[cell] - 1 : undefined;
  }
}
