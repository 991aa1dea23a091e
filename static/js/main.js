// The one table of features. Each has a folder of its name in features/, which is loaded when it is first needed.
// Deleting a folder and its row leaves a page that works. docs/architecture.md shows how to add one.
import * as model from "./core/document.js";
import { headOf } from "./core/opening.js";
import { isSolvable } from "./core/solving.js";
import { start } from "./core/start.js";
import { state } from "./core/state.js";
import { session } from "./core/storage/settings.js";

const hasMaze = () => model.isOpen() && model.doc.kind === "maze" && !model.doc.source?.question;
const canSolve = () => Boolean(state.catalogue) && isSolvable();

// The order is that of the tabs and buttons, and the one in which features are offered files.
start({
  make: {
    tab: "Make",
    buttons: [{ id: "new", label: "New", into: "#opening" }],
    takes: () => state.tab === "make",
  },
  library: {
    buttons: [{ id: "library", label: "Mazes", into: "#opening" }],
    head: /^\s*\{\s*"savedMazes"/,
  },
  scenarios: {
    head: /^\W*version [\d.]+\s+\d+\s/i,
    isWanted: () => model.doc.scenarios,
  },
  photo: {
    reads: async (file) => file.type.startsWith("image/") || /<svg|\0|\uFFFD/.test(await headOf(file)),
    isNeededBy: (doc) => doc.picture,
  },
  play: { tab: "Play", isNeededBy: (doc) => doc.isPuzzle || doc.game },
  check: {
    tab: "Check",
    takes: (files) => state.tab === "check" || files.some(({ name }) => /\.(py|zip)$/i.test(name)),
  },
  list: {
    takes: (files) => files.length > 1 || session("list"),
    isWanted: () => model.doc.member || session("list"),
  },
  shapes: { isNeededBy: (doc) => doc.maze.shape !== "square" },
  text: { isNeededBy: (doc) => doc.kind === "unread" },
  legend: { isWanted: () => model.doc.source },
  watch: { buttons: [{ id: "watch", label: "Watch", into: "#solver-actions", isPrimary: true, isEnabled: canSolve }] },
  compare: { buttons: [{ id: "compare", label: "Compare", into: "#solver-actions", isEnabled: canSolve }] },
  save: { buttons: [{ id: "save", label: "Save", into: "#keeping", isEnabled: hasMaze }] },
  share: {
    buttons: [
      { id: "share", label: "Share", into: "#keeping", isEnabled: hasMaze },
      { id: "printout", label: "Printout", into: "#solver-actions", isEnabled: canSolve },
    ],
    address: /^#v=|[#&]cells=/,
    isWanted: () => model.doc.link,
  },
  // The browser's own Print command cannot wait for a download.
  print: {
    buttons: [{ id: "print", label: "Print this maze", into: "#paper-actions" }],
    isWanted: () => state.catalogue,
  },
  book: { buttons: [{ id: "book", label: "Puzzle book…", into: "#paper-actions" }] },
  help: { buttons: [{ id: "help", label: "?", name: "Help and keys", key: "?", into: "#keeping" }] },
});
