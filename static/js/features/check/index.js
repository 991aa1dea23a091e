// Checking a student's work: printouts, or Python code. A verdict shows only for what it has judged.
import { $, el } from "../../core/dom.js";
import { obstacle } from "../../core/edit.js";
import { usualMode } from "../../core/mode.js";
import { read, textOf, unreadFrom } from "../../core/opening.js";
import { show, state, when } from "../../core/state.js";
import { choose, setting } from "../../core/storage/settings.js";
import { showTab } from "../../core/tabs.js";
import { addCode, codeReport } from "./code.js";
import { handIn, printoutReport } from "./printouts.js";

export { myRun } from "./code.js";

const SUBJECTS = ["printout", "code"];

const subject = () => (setting("check-subject") === "code" ? "code" : "printout");
const report = () => (subject() === "code" ? codeReport() : printoutReport());

/** @param {string} id A document of code. */
export async function openCode(id) {
  choose("code-document", id);
  choose("check-subject", "code");
  await showTab("check");
}

/** @param {File} program */
const holdsMaze = async (program) =>
  !/^def solve\([^,)]+\)/m.test(await program.text()) &&
  Boolean(
    await unreadFrom(program)
      .then(read)
      .catch(() => null),
  );

/** @type {NonNullable<Feature["take"]>} */
export async function take(files, passOn) {
  const [code, ...more] = files.filter(({ name }) => /\.py$/i.test(name));
  // Elsewhere than on the Check tab, a program may be there for the maze in it.
  if (state.tab !== "check" && (more.length || (await holdsMaze(code)))) return passOn(files);
  if (code) {
    await passOn(files.filter((file) => file !== code));
    return openCode(addCode(code.name, await textOf(code), "Your code is in the editor. Press Run to try it."));
  }
  const printouts = files.filter(({ type }) => !type.startsWith("image/"));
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
    if (message) $("verdict").scrollIntoView({ block: "nearest" });
  },
);

for (const each of SUBJECTS) $(`${each}-subject`).onclick = () => choose("check-subject", each);
show(() => {
  for (const each of SUBJECTS) {
    $(`${each}-subject`).setAttribute("aria-pressed", String(subject() === each));
    $(`${each}-work`).hidden = subject() !== each;
  }
});
