// Says which maze is open and how it was read, and lets its ends be exchanged.
import * as model from "./document.js";
import { $, fillList, setText } from "./dom.js";
import { python } from "./engine.js";
import { mode } from "./mode.js";
import { closeUnread } from "./opening.js";
import { derived, guarded, show, state } from "./state.js";

/** Its size in words. @param {Maze} maze @param {AbortSignal} [signal] @returns {Promise<string>} */
export const sizeOf = ({ shape, rows, cols }, signal) =>
  python.call("making.dimensions", { shape, rows, cols }, signal);

const size = derived(
  () => model.isOpen() && !model.doc.summary && [model.doc.maze],
  (signal) => sizeOf(model.doc.maze, signal),
);

function summaryText() {
  const { summary, source, changed } = model.doc;
  if (!summary) return size().value ?? "\u00a0"; // The line keeps its height meanwhile.
  // Which symbols gave the ends may not hold after an edit.
  return changed ? `${source?.direction ? summary.replace(`, ${source.direction}`, "") : summary}; edited` : summary;
}

show(() => {
  const { name, maze, notes = [], source, changed, isWelcome } = model.doc;
  document.title = name ? `${name} · Maze Solver` : "Maze Solver";
  setText("name", name || "Opening…");
  if (!model.isOpen()) return;
  setText("summary", summaryText());
  // What was assumed about a text is moot after an edit.
  fillList("notes", source?.question ? [source.question] : source && changed ? [] : notes);
  setText("close-unread", model.previous() ? `Back to ${model.previous()?.name}` : "Close");
  const isFirstScreen = isWelcome && !changed; // It gets no more controls than it needs.
  $("exchange").hidden = isFirstScreen || !state.catalogue || (maze.start === null && !maze.goals.length);
});

async function exchange() {
  const { revision } = model;
  const { start, goals } = await python.call("making.reverse", { maze: model.doc.maze });
  if (revision !== model.revision) return;
  model.edit({ start, goals });
  model.endStroke();
}

$("exchange").onclick = guarded(() => mode().exchange?.() || exchange());
$("close-unread").onclick = guarded(closeUnread);
