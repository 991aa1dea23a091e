// The answer for the maze as it is now, and the extras that are shown with it.
import * as model from "./document.js";
import { python } from "./engine.js";
import { choiceOf } from "./solver.js";
import { derived, pause, state, when } from "./state.js";
import { isOn } from "./storage/settings.js";

const SETTLE_MS = 250; // On a large maze, the extras wait for a pause so that they do not hold up the next path.
const SMALL_MAZE = 20_000;

/** Whether the maze is one that Python can work on, with no question about how to read it. @param {NewDoc} [doc] */
const hasGrid = ({ kind, source, isGridless } = model.doc) => kind === "maze" && !source?.question && !isGridless;

/** @param {NewDoc & {maze: Maze}} [doc] */
export const isSolvable = (doc = model.doc) => hasGrid(doc) && doc.maze.start !== null && doc.maze.goals.length > 0;

/** @param {Pick<Doc, "maze">} doc @param {object} options @param {AbortSignal} [signal] @returns {Promise<Answer>} */
export const solveDoc = ({ maze }, options, signal) => python.call("solving.solve", { maze, ...options }, signal);

const solved = derived(
  () => state.catalogue && isSolvable() && [model.revision, isOn("show-tried"), ...Object.values(choiceOf())],
  (signal) => solveDoc(model.doc, { ...choiceOf(), tried: isOn("show-tried") }, signal),
);

/** The welcome maze comes with its answer, which stands until Python has loaded. */
export function answer() {
  const { value, error } = solved();
  const { answer: given, changed } = model.doc;
  return { value: value ?? (changed || choiceOf().solver !== "shortest" ? undefined : given), error };
}

when(
  () => solved().value && !performance.getEntriesByName("python-ready").length && [],
  () => performance.mark("python-ready"),
);

/**
 * Something that Python works out from the whole maze, once the path has been found.
 * @param {string} call
 * @param {() => unknown} isWanted
 * @returns {() => {value?: any, error?: Error}}
 */
export const aboutTheMaze = (call, isWanted) =>
  derived(
    () => Boolean(isWanted()) && model.isOpen() && hasGrid() && [model.revision],
    async (signal) => {
      await pause(model.doc.maze.cells.length > SMALL_MAZE ? SETTLE_MS : 0, signal);
      return python.call(call, { maze: model.doc.maze }, signal);
    },
  );

export const blockage = aboutTheMaze("solving.blockage", () => {
  const { value } = solved();
  return value && !value.solved && !value.gaveUp && isOn("show-path");
});
export const heat = aboutTheMaze("solving.heat", () => isOn("show-heat") && model.doc.maze.start !== null);
