// Text to copy: a link, or the course printout.
import * as model from "../../core/document.js";
import { $, figure } from "../../core/dom.js";
import { python } from "../../core/engine.js";
import { choiceOf, labelOf } from "../../core/solver.js";
import { answer, isSolvable } from "../../core/solving.js";
import { guarded, state } from "../../core/state.js";
import { choose, isOn } from "../../core/storage/settings.js";
import { linkTo } from "./link.js";

export { openAddress } from "./address.js";

const LINK_LENGTH_SAFE_ANYWHERE = 2000;

const canBeWon = () => isSolvable() && answer().value?.solved !== false;

/** @param {string} title @param {string} note @param {string} text @param {boolean} isLink */
function offerToCopy(title, note, text, isLink) {
  $("copy-title").textContent = title;
  $("copy-note").textContent = note;
  $("puzzle-field").hidden = !isLink || !canBeWon();
  const rows = isLink ? 4 : Math.min(40, text.slice(0, 1e5).split("\n").length + 1);
  Object.assign($("copy-text"), { value: text, rows, wrap: isLink ? "soft" : "off" });
  $("copy").textContent = "Copy";
  if ($("copy-dialog").open) return;
  $("copy-dialog").showModal();
  $("copy").focus();
}

async function showLink() {
  const { maze, recipe } = model.doc;
  if (model.doc.isGridless)
    throw new Error("A link holds only a settled grid. Save the picture with its route, and send that.");
  const isPuzzle = isOn("puzzle");
  const link = await linkTo(maze, isPuzzle ? { play: 1, difficulty: recipe?.difficulty } : choiceOf());
  const notes = [
    isPuzzle ? "It opens ready to play, with no solution on screen." : "The maze and the solver are inside the link.",
    "Nothing is uploaded.",
    link.length > LINK_LENGTH_SAFE_ANYWHERE &&
      `At ${figure(link.length)} characters, some chat apps will cut it short.`,
    /^(localhost|127\.)/.test(location.hostname) &&
      "This page is served by your own computer, so the link opens only where it is served the same way.",
  ];
  offerToCopy("Share a link", notes.filter(Boolean).join(" "), link, true);
}

function share() {
  choose("puzzle", String((state.tab === "play" || !isOn("show-path")) && canBeWon()));
  return showLink();
}

async function showPrintout() {
  const text = await python.call("exporting.printout", { maze: model.doc.maze, ...choiceOf() });
  offerToCopy("Course printout", labelOf(choiceOf()), text, false);
}

export const actions = { share, printout: showPrintout };

$("puzzle").onchange = guarded(showLink);
$("copy").onclick = async () => {
  $("copy-text").select();
  try {
    await navigator.clipboard.writeText($("copy-text").value);
    $("copy").textContent = "Copied";
  } catch {
    $("copy-note").textContent = "The browser did not allow copying. The text is selected: copy it yourself.";
  }
};
