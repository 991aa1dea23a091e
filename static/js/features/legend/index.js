// The import view: the text with its rows marked, the legend and the other readings, beside the maze as it is read.
import * as model from "../../core/document.js";
import { $, el, figure, fillMenu } from "../../core/dom.js";
import { python } from "../../core/engine.js";
import { hasFeature, load } from "../../core/features.js";
import { shows } from "../../core/mode.js";
import { bytesOf, openWhenReady, read, textOf } from "../../core/opening.js";
import { guarded, notify, set, show, state, when } from "../../core/state.js";

const ROLES = ["wall", "floor", "start", "goal"];
const SHOWN_AT_EACH_END = 100;
const SHOWN_CHARACTERS = 300;
const MAX_SHOWN_BYTES = 5_000_000;

/** Reads the file again. If that fails, the reading before it stays. @param {ReadOptions} change */
async function readAgain(change) {
  const { id, stored, name, maze, edited, changed, game, member, isFile } = model.doc;
  const source = /** @type {Source} */ (model.doc.source);
  const next = await read({ name, member, isFile, file: source.file, options: { ...source.options, ...change } });
  const before = { data: await bytesOf(source.file), before: source.options };
  const kept = changed && (await python.call("files.with_edits", { ...before, edited: maze, maze: next.maze }));
  // The new reading replaces this one among the saved mazes, unless that would lose a game or an edit.
  const replaces = !game && (!changed || kept);
  return { ...next, ...(replaces && { id, stored, edited }), ...(kept && { maze: kept, changed, edited }) };
}

const reread = guarded((/** @type {ReadOptions} */ change) => {
  set({ trouble: null });
  return openWhenReady(readAgain(change), model.doc.name);
});

/** @param {LegendEntry} entry @param {Source} source */
function legendRow({ symbol, count, role, settled }, { options, question }) {
  /** @param {string | number} next */
  function change(next) {
    const given = Object.entries(options.legend ?? {}).filter(([, old]) => old !== "start" || next !== "start");
    reread({ legend: { ...Object.fromEntries(given), [symbol]: next } });
  }
  const [shown, isAsked] = [symbol.trim() || "blank", question && !settled];
  const buttons = ROLES.map((each) => {
    const button = el("button", { type: "button", onclick: () => change(each) }, each);
    button.setAttribute("aria-pressed", String(each === role && !isAsked));
    button.setAttribute("aria-label", `${shown} is ${each}`);
    return button;
  });
  const value = typeof role === "number" ? `${role}` : "";
  const cost = el("input", { type: "number", min: "1", max: "255", placeholder: "cost", value });
  cost.setAttribute("aria-label", `Cost of ${shown}`);
  cost.onchange = () => cost.reportValidity() && change(cost.valueAsNumber || "floor");
  const name = el("span", {}, el("code", {}, shown), el("small", {}, ` × ${figure(count)}`));
  const roles = el("div", { className: "segments" }, ...buttons);
  return el("li", { className: settled ? "" : "doubtful" }, name, roles, cost);
}

/** @param {Source} source @returns {ReadingChoice[]} */
function otherReadings({ question, choices = [], legend = [], alternatives, options }) {
  if (!question) {
    const flags = /** @type {["swap" | "invert", string][]} */ (Object.entries(alternatives));
    return flags.map(([flag, label]) => ({ label, options: { [flag]: !options[flag] } }));
  }
  const unknown = legend.filter((entry) => !entry.settled).map(({ symbol }) => [symbol, "floor"]);
  const asFloor = {
    label: "The rest are floor",
    options: { legend: { ...options.legend, ...Object.fromEntries(unknown) } },
  };
  return unknown.length > 1 ? [...choices, asFloor] : choices;
}

when(
  () => [model.doc.source],
  () => {
    const { source } = model.doc;
    const choices = source ? otherReadings(source) : [];
    $("alternatives").replaceChildren(
      ...choices.map(({ label, options }) => el("button", { onclick: () => reread(options) }, label)),
    );
    // The order does not depend on the roles, so that no row moves from under the pointer.
    const entries = [...(source?.legend ?? [])].sort((a, b) => b.count - a.count || a.symbol.localeCompare(b.symbol));
    const focused = $("symbols").querySelector(":focus")?.getAttribute("aria-label");
    $("symbols").replaceChildren(...(source ? entries.map((entry) => legendRow(entry, source)) : []));
    for (const button of $("symbols").querySelectorAll("button"))
      if (button.getAttribute("aria-label") === focused) button.focus();
    $("block-lines").value = source?.lines ?? "";
    $("block-columns").value = source?.columns ?? "";
  },
);

/** The numbers in "2:4,7". @param {string} [option] */
function numbersIn(option) {
  const runs = option ? option.split(",").map((run) => run.split(":").map(Number)) : [];
  return runs.flatMap(([first, last = first]) => Array.from({ length: last - first + 1 }, (_, at) => first + at));
}

/** @param {Set<number>} numbers */
function asOption(numbers) {
  const sorted = [...numbers].sort((a, b) => a - b);
  const lasts = sorted.filter((number) => !numbers.has(number + 1));
  return sorted
    .filter((number) => !numbers.has(number - 1))
    .map((first, at) => `${first}:${lasts[at]}`)
    .join();
}

/** @param {string} text @param {number} number @param {Set<number>} rows */
function lineOfText(text, number, rows) {
  // The Lines box does the same from the keyboard, without a stop at every line.
  const box = el("input", { type: "checkbox", checked: rows.has(number), tabIndex: -1 });
  box.setAttribute("aria-label", `Line ${number} is a row`);
  box.onclick = (event) => {
    event.preventDefault(); // The new reading ticks it, if there is one.
    const picked = new Set(rows);
    if (!picked.delete(number)) picked.add(number);
    reread({ lines: asOption(picked) || null });
  };
  return el("label", {}, box, el("small", {}, `${number}`), el("code", {}, text.slice(0, SHOWN_CHARACTERS)));
}

function isTextShown() {
  const { source } = model.doc;
  const isThere = source?.lines && source.file.size <= MAX_SHOWN_BYTES;
  return Boolean(isThere && $("reread").open && (shows("edit") || shows("asking")));
}

when(
  () => isTextShown() && [model.doc.source],
  async (signal) => {
    const source = /** @type {Source} */ (model.doc.source);
    const lines = (await textOf(source.file)).replace(/\n$/, "").split("\n");
    signal.throwIfAborted();
    const rows = new Set(numbersIn(source.lines));
    const hidden = lines.length - 2 * SHOWN_AT_EACH_END;
    const shown = lines.flatMap((text, at) => {
      if (at < SHOWN_AT_EACH_END || at >= lines.length - SHOWN_AT_EACH_END) return lineOfText(text, at + 1, rows);
      return at === SHOWN_AT_EACH_END ? el("p", { className: "quiet" }, `${figure(hidden)} more lines`) : [];
    });
    $("source-lines").replaceChildren(...shown);
  },
);

// A question opens this view, unless code needs the room. A file that has none closes it.
when(
  () => [model.doc.source?.file, model.doc.source?.question, state.tab === "check"],
  () => {
    const { source } = model.doc;
    const isAsWritten = !source || !Object.keys(source.options).length;
    if (source?.question || isAsWritten) $("reread").open = Boolean(source?.question) && state.tab !== "check";
  },
);

show(() => {
  fillMenu("format", { "": { label: "Detect the format" }, ...state.catalogue?.formats });
  $("reread").hidden = !model.doc.source;
  $("edit-text").hidden = !hasFeature("text");
  $("source").hidden = !isTextShown();
  $("block").hidden = !model.doc.source?.lines;
  if (!state.opening) $("format").value = model.doc.source?.options.format ?? "";
});

$("reread").ontoggle = notify;
$("block-lines").onchange = () => reread({ lines: $("block-lines").value.trim() || null });
$("block-columns").onchange = () => reread({ columns: $("block-columns").value.trim() || null });
$("format").oninput = () => reread({ format: $("format").value || null, swap: null, invert: false, legend: {} });

$("edit-text").onclick = guarded(async () => {
  const { name, changed, maze, member } = model.doc;
  const source = /** @type {Source} */ (model.doc.source);
  if (source.file.size > (await load("text")).MAX_EDITABLE_BYTES) {
    throw new Error("This file is too large to edit here. Use a text editor.");
  }
  // Once the maze has been drawn on, its file no longer describes it.
  const format = changed && (await python.call("files.usual_format", { maze }));
  const text = await (format ? python.call("files.write", { maze, format }) : textOf(source.file));
  const { lines, columns, ...options } = source.options; // Typing moves the lines.
  await openWhenReady({ kind: "unread", name, text, options: changed ? {} : options, member });
});
