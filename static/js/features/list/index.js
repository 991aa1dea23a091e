// Several files at once: a group of documents, with each one's result, to click through.
import * as model from "../../core/document.js";
import { $, count, el, setText } from "../../core/dom.js";
import { Stopped } from "../../core/engine.js";
import { hasFeature, load } from "../../core/features.js";
import { fromStorage, openWhenReady, read, unreadFrom } from "../../core/opening.js";
import { isSolvable, solveDoc } from "../../core/solving.js";
import { guarded, notify, show, when } from "../../core/state.js";
import { keep } from "../../core/storage/autosave.js";
import { revive } from "../../core/storage/records.js";
import { session } from "../../core/storage/settings.js";
import { amend, newestFirst, saved, status } from "../../core/storage/store.js";
import { showTab } from "../../core/tabs.js";
import { byName } from "../../shared/files.js";

/** @type {Saved[]} */
let rows = [];
/** @type {Map<string, Outcome & {of: number}>} For each row, its outcome and the `savedAt` that it holds for. */
const outcomes = new Map();
let isStopped = false;

/** @param {Pick<Doc, "member">} doc */
const keyOf = ({ member }) => `${member?.list} ${member?.place}`;
const waiting = () => rows.find((row) => outcomes.get(keyOf(row))?.of !== row.savedAt);

/** @param {string} list None, if empty. */
function showList(list) {
  session("list", list);
  isStopped = false;
  notify();
}

/** One file by itself puts the list away. @type {NonNullable<Feature["take"]>} */
export async function take(files, passOn) {
  if (files.length === 1) {
    showList("");
    return passOn(files);
  }
  const list = model.newId();
  const docs = (await Promise.all(files.sort(byName).map(unreadFrom))).map(model.completed);
  for (const [place, doc] of docs.entries()) keep(Object.assign(doc, { member: { list, place } }));
  await showTab("solve");
  await open(/** @type {Saved} */ (saved.get(docs[0].id)));
}

/** @param {Saved} row */
const open = (row) => openWhenReady(fromStorage(row), row.name);

/** @param {Saved} row @param {AbortSignal} signal @returns {Promise<Outcome>} */
async function outcomeOf(row, signal) {
  if (row.kind === "unread" && row.edited) return { kind: "not opened", text: "Being mended" };
  const kept = model.completed(await revive(row));
  const doc = kept.kind === "unread" ? await read(kept) : kept;
  const ofPicture = doc.picture && hasFeature("photo") && (await load("photo")).outcomeOf(doc);
  if (ofPicture) return ofPicture;
  if (doc.source?.question) return { kind: "to settle", text: "Has a question" };
  if (!isSolvable(doc)) return { kind: "to settle", text: "Needs its start and goal" };
  const { solved, headline } = await solveDoc(doc, {}, signal);
  return {
    kind: solved ? "solved" : "without a solution",
    text: headline + (doc.notes?.length ? " (see its notes)" : ""),
  };
}

/** A mend or a resize is a new document in the same place. The open one stands for the place, or else the newest. */
function findRows() {
  /** @type {Saved[]} */
  const places = [];
  for (const record of [saved.get(model.doc.id), ...newestFirst()]) {
    if (record?.member?.list === session("list") && !record.deletedAt) places[record.member.place] ??= record;
  }
  rows = places.filter(Boolean);
}

/** The text files that have no legend of their own, and no work that a new reading would undo. */
function withoutLegend() {
  const { legend = {} } = model.doc.source?.options ?? {};
  if (!Object.keys(legend).length) return [];
  return rows.filter(({ id, source, file, options = source?.options, changed, game, hasSharedLegend }) => {
    const isOwn = options?.legend && !hasSharedLegend;
    const isSame = JSON.stringify(options?.legend) === JSON.stringify(legend);
    return id !== model.doc.id && (source || file) && !changed && !game && !isOwn && !isSame;
  });
}

function shareLegend() {
  const { legend } = model.doc.source?.options ?? {};
  for (const { id, source, file = source?.file, options = source?.options, savedAt } of withoutLegend()) {
    const unread = { kind: /** @type {const} */ ("unread"), maze: undefined, source: undefined, file };
    amend(id, { ...unread, options: { ...options, legend }, hasSharedLegend: true, savedAt: savedAt + 1 });
  }
}

/** The buttons are kept from one change to the next, so that none is replaced under the pointer. */
function showRows() {
  while ($("batch-list").children.length > rows.length) $("batch-list").lastElementChild?.remove();
  /** @type {Record<string, number>} */
  const totals = {};
  for (const [at, row] of rows.entries()) {
    const item = $("batch-list").children[at] ?? $("batch-list").appendChild(el("li", {}, el("button")));
    const button = /** @type {HTMLButtonElement} */ (item.firstElementChild);
    const pending = isStopped ? { kind: "stopped", text: "Stopped" } : { kind: "waiting", text: "Waiting…" };
    const { kind, text } = outcomes.get(keyOf(row)) ?? pending;
    if (button.textContent !== row.name + text) button.replaceChildren(el("span", {}, row.name), el("small", {}, text));
    Object.assign(button, { title: text, onclick: guarded(() => open(row)) }).dataset.kind = kind;
    button.setAttribute("aria-current", String(keyOf(row) === keyOf(model.doc)));
    totals[kind] = (totals[kind] ?? 0) + 1;
  }
  const parts = Object.entries(totals).map(([kind, number]) => `${number} ${kind}`);
  setText("batch-totals", `${count(rows.length, "file")}: ${parts.join(", ")}`);
}

when(
  () => model.doc.member && [model.doc.member.list],
  () => showList(model.doc.member?.list ?? ""),
);
when(() => [status.edition, session("list"), model.doc], findRows);
when(() => [rows, waiting(), isStopped], showRows);
when(
  () => !isStopped && waiting() && [waiting()?.id, waiting()?.savedAt],
  async (signal) => {
    const row = /** @type {Saved} */ (waiting());
    const outcome = await outcomeOf(row, signal).catch((error) => {
      isStopped = error instanceof Stopped;
      return { kind: "not opened", text: error.message };
    });
    signal.throwIfAborted();
    if (!isStopped) outcomes.set(keyOf(row), { ...outcome, of: row.savedAt });
    notify();
  },
);

show(() => {
  $("batch").hidden = !rows.length;
  document.body.classList.toggle("has-list", rows.length > 0);
  $("batch-resume").hidden = !isStopped;
  $("batch-legend").hidden = !withoutLegend().length;
});

$("batch-close").onclick = () => showList("");
$("batch-resume").onclick = () => showList(session("list") ?? "");
$("batch-legend").onclick = shareLegend;
