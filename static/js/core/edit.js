// The usual mode: the maze can be changed, and its answer follows.
import * as model from "./document.js";
import { $, count, figure, fillList, setText } from "./dom.js";
import { python, Stopped } from "./engine.js";
import { loaded } from "./features.js";
import { key } from "./input/cursor.js";
import { aim, missingEnd, press, tool } from "./input/tools.js";
import { usualMode } from "./mode.js";
import { answer, blockage, heat, isSolvable } from "./solving.js";
import { set, show, when } from "./state.js";
import { isOn } from "./storage/settings.js";
import { STATES } from "./view/palette.js";

/** The last path, which stays in grey until the next one comes. @type {{maze?: Maze, path?: Uint32Array}} */
let last = {};

/** What keeps the maze from having an answer, if anything does. @returns {Status | undefined} */
export function obstacle() {
  const end = missingEnd();
  if (python.failure) return ["Python is not running."];
  if (!model.isOpen()) return ["Loading Python…"];
  if (end && tool() !== end)
    return [`No ${end} yet.`, ` Choose the ${end === "goal" ? "Goal" : "Start"} tool to place it.`];
  if (end) return [`Choose the ${end}:`, ` click or tap where the maze ${end === "start" ? "begins" : "ends"}.`];
  return Object.keys(loaded)
    .map((name) => loaded[name]?.obstacle?.())
    .find(Boolean);
}

/** @returns {Status} */
function status() {
  const { value, error } = answer();
  if (!isOn("show-path")) return ["The solution is hidden."];
  if (error)
    return [error instanceof Stopped ? "Stopped." : "Not solved.", " Change the maze or the solver to solve again."];
  if (!value) return [python.ready ? "Solving…" : "Loading Python…"];
  if (value.solved)
    return [value.headline, `, ${count(value.turns ?? 0, "turn")}, ${count(value.visited, "cell")} visited`];
  const walls = blockage().value?.walls?.length;
  if (!walls) return [value.headline, value.gaveUp ? "" : ` The goal cannot be reached from the start.`];
  const cure = `Removing the ${walls === 1 ? "marked wall" : `${figure(walls)} marked walls`} would open a way.`;
  return [value.headline, ` The start reaches only the shaded cells. ${cure}`];
}

/** @returns {Partial<Scene>} */
function scene() {
  const [{ value, error }, { maze }, blocked] = [answer(), model.doc, blockage().value];
  const shown = { heat: heat().value?.shades };
  if (value || error || !isSolvable() || last.maze !== maze) last = { maze, path: value?.path };
  if (!isOn("show-path")) return shown;
  if (blocked) return { ...shown, shade: blocked.reachable, shadeAs: STATES.reachable, faults: blocked.walls };
  return { ...shown, path: last.path, stale: !value, shade: value?.tried, shadeAs: STATES.rejected };
}

/** @type {Mode} */
const editing = {
  name: "edit",
  shows: ["maze", "grid", "panel", "undo", "tools", "terrain"],
  scenes: () => [scene()],
  status: () => obstacle() ?? status(),
  press,
  aim,
  key,
};
Object.assign(usualMode, editing);

show(() => {
  const farthest = heat().value?.farthest;
  $("heat-key").hidden = farthest === undefined;
  setText(
    "farthest",
    model.doc.maze.ground || model.doc.maze.diagonal ? `cost ${figure(farthest ?? 0)}` : count(farthest ?? 0, "move"),
  );
  fillList("solver-notes", answer().value?.notes ?? []);
});

for (const result of [answer, heat]) {
  when(
    () => result().error && !(result().error instanceof Stopped) && [result().error],
    () => set({ trouble: result().error }),
  );
}
