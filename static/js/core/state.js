// The one way to notify and the one way to cancel. Whatever changes state calls `notify`, every view then reads
// the state afresh, and work whose inputs have changed is cancelled through its AbortSignal.

/** Work that was stopped, or overtaken by newer work. It needs no message. */
export class Cancelled extends Error {}

/** All that the page knows besides the document and the settings. */
export const state = {
  tab: "solve",
  /** On a phone, whether the tab's sheet is put away to give the maze the room. */
  isSheetAway: false,
  /** @type {Mode | null} A mode that lies over the others, such as a playback. */
  passing: null,
  /** @type {Catalogue | null} Python's tables, once it has loaded. */
  catalogue: null,
  /** The name of the file that is on its way. */
  opening: "",
  /** @type {unknown} What the error line tells. */
  trouble: null,
  /** @type {Pick<Scene, "hover" | "cursor"> & {cell?: number | null}} */
  pointer: {},
};

/** @type {(() => void)[]} */
const views = [];
let isDue = false;

export function notify() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    for (const view of views) view();
  });
}

/** @param {Partial<typeof state>} change */
export function set(change) {
  Object.assign(state, change);
  notify();
}

/** Runs `view` after every change, so it must be cheap. @param {() => void} view */
export function show(view) {
  views.push(view);
  notify();
}

/**
 * Wraps an action so that its failure reaches the user.
 * @template {unknown[]} Arguments
 * @param {(...args: Arguments) => unknown} action
 * @returns {(...args: Arguments) => Promise<void>}
 */
export const guarded =
  (action) =>
  async (...args) => {
    try {
      await action(...args);
    } catch (trouble) {
      if (!(trouble instanceof Cancelled)) set({ trouble });
    }
  };

/** For work of which only the latest counts. The function gives a new signal, and cancels the one before. */
export function latestOnly() {
  let controller = new AbortController();
  return () => {
    controller.abort(new Cancelled());
    controller = new AbortController();
    return controller.signal;
  };
}

/** @typedef {() => unknown[] | false | null | undefined} Inputs What some work depends on; nothing if it is not wanted. */

/** @param {ReturnType<Inputs>} a @param {ReturnType<Inputs>} b */
const same = (a, b) => (a && b ? a.length === b.length && a.every((each, at) => each === b[at]) : !a && !b);

/** Runs `effect` whenever its inputs differ from the last time. @param {Inputs} inputs @param {(signal: AbortSignal) => unknown} effect */
export function when(inputs, effect) {
  const nextSignal = latestOnly();
  /** @type {ReturnType<Inputs>} */
  let last;
  show(() => {
    const now = inputs();
    if (same(now, last)) return;
    last = now;
    const signal = nextSignal();
    if (now) guarded(effect)(signal);
  });
}

/**
 * A result that remembers what it was computed from, and is withheld as soon as that has changed.
 * @template T
 * @param {Inputs} inputs
 * @param {(signal: AbortSignal) => Promise<T>} compute
 * @returns {() => {value?: T, error?: Error}}
 */
export function derived(inputs, compute) {
  /** @type {{from?: ReturnType<Inputs>, value?: T, error?: Error}} */
  let result = {};
  when(inputs, async (signal) => {
    const from = inputs();
    result = {};
    const outcome = await compute(signal).then(
      (value) => ({ value }),
      (error) => ({ error }),
    );
    signal.throwIfAborted();
    result = { from, ...outcome };
    notify();
  });
  return () => (same(result.from, inputs()) ? result : {});
}

/** @param {number} ms @param {AbortSignal} signal */
export async function pause(ms, signal) {
  await new Promise((resolve) => setTimeout(resolve, ms));
  signal.throwIfAborted();
}
