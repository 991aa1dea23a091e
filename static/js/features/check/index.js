// Checking a student's work: printouts, or Python code. A verdict shows only for what it has judged.
import "./divider.js";
import * as model from "../../core/document.js";
import { $, el } from "../../core/dom.js";
import { obstacle } from "../../core/edit.js";
import { python } from "../../core/engine.js";
import { usualMode } from "../../core/mode.js";
import { bytesOf } from "../../core/opening.js";
import { isSolvable } from "../../core/solving.js";
import { guarded, set, show, state, when } from "../../core/state.js";
import { choose, setting } from "../../core/storage/settings.js";
import { showTab } from "../../core/tabs.js";
import { handIn, printoutReport } from "./printouts.js";
import { add, baseName } from "./project.js";
import { codeReport, tell } from "./running.js";

export { isCoding as worksWhileAsking } from "./project.js";
export { myRun } from "./running.js";

const SUBJECTS = ["printout", "code"];

const subject = () => (setting("check-subject") === "code" ? "code" : "printout");
const report = () => (subject() === "code" ? codeReport() : printoutReport());

/** @param {string} [id] A document of code, if not the one that was last open. */
export async function openCode(id) {
  if (id) choose("code-document", id);
  choose("check-subject", "code");
  await showTab("check");
}

/** @param {string} name @param {string} text @param {string} message */
export async function openExample(name, text, message) {
  add({ name, files: [{ name: "solver.py", text }] });
  await openCode();
  tell({ report: { message } });
}

/** One of the mazes that came with the code is opened, as any other. @param {File[]} files @param {(rest: File[]) => Promise<void>} passOn */
async function takeProject(files, passOn) {
  const contents = await Promise.all(files.map(async (file) => ({ name: file.name, data: await bytesOf(file) })));
  const { source } = model.doc;
  /** @type {Dropped} */
  const dropped = await python.call("checking.project", {
    files: contents,
    open_file: source && (await bytesOf(source.file)),
  });
  const { project, to_open: mazes, left_out: leftOut } = dropped;
  if (!project && !mazes.length) throw new Error("There is neither Python code nor a maze in that.");
  await passOn(mazes.map(({ name, data }) => new File([data], baseName(name))));
  if (!project) return;
  add({ ...project, name: project.main ?? "" });
  await openCode();
  const notes = leftOut.length ? [`Left out: ${leftOut.join(", ")}.`] : [];
  tell({ report: { message: "Your code is in the editor. Press Run to try it.", notes } });
}

/** Beside code, a text is the next maze to run it on, unless it holds an answer. @param {File} file */
async function isPrintout(file) {
  if (file.type.startsWith("image/")) return false;
  if (subject() === "printout") return true;
  return isSolvable() && python.call("checking.is_output", { maze: model.doc.maze, data: await bytesOf(file) });
}

/** @type {NonNullable<Feature["take"]>} */
export async function take(files, passOn) {
  if (files.some(({ name }) => /\.(py|zip)$/i.test(name))) return takeProject(files, passOn);
  const answers = await Promise.all(files.map(isPrintout));
  const printouts = files.filter((_, at) => answers[at]);
  await passOn(files.filter((file) => !printouts.includes(file)));
  if (!printouts.length) return;
  handIn(printouts);
  choose("check-subject", "printout");
}

/** @param {Finding} finding */
function aboutTheLine({ path, corrected }) {
  if (corrected?.length) return " The line is what the path would be if it were corrected.";
  return path?.length ? " The line is the path that was handed in." : "";
}

/** @type {Mode} */
const checking = {
  ...usualMode,
  name: "check",
  scenes() {
    const { path, corrected, marks } = report() ?? {};
    return [{ path: corrected?.length ? corrected : path, faults: marks?.map((cell) => [cell, cell]) }];
  },
  status() {
    const finding = report();
    return obstacle() ?? (finding?.headline ? [finding.headline, aboutTheLine(finding)] : ["Nothing checked yet."]);
  },
};

export const mode = () => (state.tab === "check" ? checking : undefined);

when(
  () => [report()?.message, report()?.status, report()?.notes],
  () => {
    const { status = "", message, notes = [] } = report() ?? {};
    $("verdict").className = status;
    $("verdict").replaceChildren(
      ...(message ? [el("strong", {}, message), ...notes.map((note) => el("p", {}, note))] : []),
    );
    if (!message) return;
    set({ isSheetAway: false });
    requestAnimationFrame(() => $("verdict").scrollIntoView({ block: "nearest" }));
  },
);

$("example").onclick = guarded(async () =>
  openExample("Example", await python.call("checking.example"), "This is a worked example."),
);
for (const each of SUBJECTS) $(`${each}-subject`).onclick = () => choose("check-subject", each);
show(() => {
  const { status, path } = report() ?? {};
  const isUnreadOutput = status === "unreadable" && path; // A run that printed nothing to judge has no path at all.
  const isInUse = setting("no-solution") || document.activeElement === $("no-solution");
  $("no-solution-field").hidden = !isUnreadOutput && !isInUse;
  $("example").hidden = subject() !== "code";
  for (const each of SUBJECTS) {
    $(`${each}-subject`).setAttribute("aria-pressed", String(subject() === each));
    $(`${each}-work`).hidden = subject() !== each;
  }
});
