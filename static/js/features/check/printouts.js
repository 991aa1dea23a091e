// Printouts to judge against the open maze. None of them ever replaces it, unless the user says so.
import * as model from "../../core/document.js";
import { $, count, el, setText } from "../../core/dom.js";
import { python } from "../../core/engine.js";
import { bytesOf, OnlyCopy, openFile, textOf } from "../../core/opening.js";
import { isSolvable } from "../../core/solving.js";
import { derived, guarded, notify, show, when } from "../../core/state.js";
import { choose, setting } from "../../core/storage/settings.js";
import { byName } from "../../shared/files.js";

const LONGEST_REMEMBERED = 100_000;
const TYPED = "Typed here";
const HEADLINES = { right: "Right.", wrong: "Wrong.", unreadable: "No answer found." };

/** @type {{files: File[], shown?: File}} Nothing is shown while the user types. */
let handedIn = { files: [] };

// This is asked of Python first, so that the box is filled by the time that there is a verdict to act on.
when(
  () => handedIn.shown && [handedIn.shown],
  async (signal) => {
    const text = await textOf(/** @type {File} */ (handedIn.shown));
    signal.throwIfAborted();
    $("output").value = text;
  },
);

const verdicts = derived(
  () => isSolvable() && [handedIn.files, model.revision, setting("no-solution")],
  async (signal) => {
    /** @type {Map<File, Verdict>} */
    const found = new Map();
    const { maze, source } = model.doc;
    for (const file of handedIn.files) {
      // The maze's file shows which symbol is the floor, and so is no mark.
      const mazeFile = source && maze.style === "blocks" ? await bytesOf(source.file) : null;
      const asked = { maze, output: await bytesOf(file), maze_file: mazeFile, no_solution: setting("no-solution") };
      found.set(file, await python.call("checking.check", asked, signal));
    }
    return found;
  },
);

/** Whether the printout that shows may rather be the next maze. */
const mayBeMaze = derived(
  () => handedIn.shown && [handedIn.shown],
  async (signal) => {
    const data = await bytesOf(/** @type {File} */ (handedIn.shown));
    return !(await python.call("checking.is_output", { maze: model.doc.maze, data }, signal));
  },
);

/** @returns {Finding | undefined} */
export function printoutReport() {
  const { value, error } = verdicts();
  const verdict = handedIn.shown && value?.get(handedIn.shown);
  if (error?.message) return { message: error.message };
  if (!verdict) return undefined;
  return {
    ...verdict,
    headline: verdict.status === "unreadable" && verdict.fault ? "Not sure." : HEADLINES[verdict.status],
  };
}

/** @param {Partial<typeof handedIn>} change */
function update(change) {
  handedIn = { ...handedIn, ...change };
  notify();
}

/** @param {File[]} files */
export const handIn = (files) => update({ files: files.sort(byName), shown: files[0] });

/** What was typed joins the list, and replaces no student's file. */
function checkTheBox() {
  if (handedIn.shown) return;
  const typed = new OnlyCopy([$("output").value], TYPED);
  const others = handedIn.files.filter(({ name }) => name !== TYPED);
  update({ files: others.length > 1 ? [...others, typed] : [typed], shown: typed });
}

async function openAsMaze() {
  const file = /** @type {File} */ (handedIn.shown);
  handIn(handedIn.files.filter((other) => other !== file));
  if (!handedIn.shown) $("output").value = "";
  await openFile(file);
}

when(
  () => [verdicts().value, handedIn],
  () => {
    const { value } = verdicts();
    const rows = handedIn.files.map((file) => {
      const { status = "", message = "" } = value?.get(file) ?? {};
      const onclick = () => update({ shown: file });
      const button = el(
        "button",
        { className: status, title: message, onclick },
        el("span", {}, file.name),
        el("small", {}, message),
      );
      button.setAttribute("aria-current", String(file === handedIn.shown));
      return el("li", {}, button);
    });
    const right = [...(value?.values() ?? [])].filter(({ status }) => status === "right").length;
    $("printouts").hidden = rows.length < 2;
    $("printout-list").replaceChildren(...rows);
    setText("printout-totals", `${count(rows.length, "printout")}${value ? `: ${right} right` : ""}`);
  },
);

show(() => {
  $("as-maze").hidden = !mayBeMaze().value || printoutReport()?.status === "right";
  setText("as-maze", `Open ${handedIn.shown?.name === TYPED ? "this" : handedIn.shown?.name} as the maze`);
});

$("check").onclick = checkTheBox;
$("as-maze").onclick = guarded(openAsMaze);
$("output").value ||= setting("output");
$("output").oninput = (event) => {
  update({ shown: undefined });
  choose("output", $("output").value.length > LONGEST_REMEMBERED ? "" : $("output").value);
  if (/^insertFrom/.test(/** @type {InputEvent} */ (event).inputType)) checkTheBox();
};
