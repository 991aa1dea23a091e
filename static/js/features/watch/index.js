// Watching a search, by itself or beside a second one. Other features have their own things played here too.
import * as model from "../../core/document.js";
import { python } from "../../core/engine.js";
import { loaded } from "../../core/features.js";
import { addSolverMenu, choiceOf, labelOf } from "../../core/solver.js";
import { state } from "../../core/state.js";
import { choose, setting } from "../../core/storage/settings.js";
import { players, watch } from "./playback.js";
import { generationPlayer, linePlayer, searchPlayer } from "./players.js";

export { players };

const RIVAL = "rival-";

const myRun = () => loaded.check?.myRun();
const rivalChoice = () => (setting(`${RIVAL}solver`) === "mine" ? { solver: "mine" } : choiceOf(RIVAL));

/** @param {Choice} choice @param {AbortSignal} signal */
async function playerFor(choice, signal) {
  const own = myRun();
  if (choice.solver === "mine" && own) return searchPlayer("My solver", own);
  if (choice.solver === "mine" || !choice.solver) return [];
  const recording = await python.call("solving.playback", { maze: model.doc.maze, ...choice }, signal);
  return searchPlayer(labelOf(choice), recording, state.catalogue?.solvers[choice.solver]);
}

/** Watches the chosen solver. @param {Choice} [rival] One to have beside it, in place of the last choice. */
export function watchSearch(rival) {
  for (const [id, value] of Object.entries(rival ? { order: "", heuristic: "", weight: 1, ...rival } : {})) {
    choose(RIVAL + id, `${value}`);
  }
  const choices = () => [choiceOf(), rivalChoice()];
  watch({
    inputs: () => choices().flatMap(Object.values),
    record: async (signal) => (await Promise.all(choices().map((choice) => playerFor(choice, signal)))).flat(),
  });
}

/** @param {string} label @param {Generation} generation */
export function watchGeneration(label, generation) {
  watch({ inputs: () => [], record: async () => [generationPlayer(label, generation)] });
}

/** A student's run, for as long as it is their latest. @param {Run} run */
export function watchRun(run) {
  watch({
    inputs: () => [],
    holds: () => myRun() === run,
    record: async () => [run.lines?.steps.length ? linePlayer(run) : searchPlayer("My solver", run)],
  });
}

export const actions = { watch: () => watchSearch() };

addSolverMenu(RIVAL, () => ({ "": { label: "No second solver" }, ...(myRun() && { mine: { label: "My solver" } }) }));
