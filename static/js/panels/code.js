// Runs a user's own solver, only when asked, in a worker that is thrown away afterwards.
import * as model from "../document.js";
import { $ } from "../dom.js";
import { Engine, python, Stopped } from "../engine.js";
import { guarded } from "../messages.js";
import { remember } from "../storage/settings.js";
import { showVerdict } from "./check.js";
import { onShow, showTab } from "./tabs.js";
import { setMine } from "./watch.js";

const TIME_LIMIT_SECONDS = 10;

/** @typedef {Recording & {error: string, verdict: Verdict | null}} Run */

/** @param {string} text */
function write(text) {
  $("console").append(text);
  $("console").hidden = !$("console").textContent;
}

/**
 * Lends `task` a function that runs the code on a maze. A run that has to be ended counts as one that failed.
 * @param {(run: (maze: Maze) => Promise<Run | string>) => Promise<void>} task
 */
async function withSandbox(task) {
  const sandbox = new Engine(true);
  const [code, revision] = [$("code").value, model.revision];
  const overtime = `Your solver was still running after ${TIME_LIMIT_SECONDS} seconds, so it was stopped. Look for a loop that never ends.`;
  let timer = 0;
  sandbox.onprint = write;
  sandbox.onbegin = () => {
    timer = setTimeout(() => sandbox.stop(new Error(overtime)), TIME_LIMIT_SECONDS * 1000);
  };
  $("run").disabled = $("edge-cases").disabled = true;
  showVerdict({ message: "Running…" });
  try {
    await task((maze) => {
      $("console").replaceChildren();
      write("");
      return sandbox
        .call("checking.run_code", { code, maze })
        .catch((error) => (error instanceof Stopped ? Promise.reject(error) : error.message))
        .then((run) => (revision === model.revision ? run : Promise.reject(new Stopped())))
        .finally(() => clearTimeout(timer));
    });
  } catch (error) {
    showVerdict({
      message: revision === model.revision ? "Stopped." : "The maze changed during the run. Run it again.",
    });
    throw error;
  } finally {
    sandbox.stop(new Stopped());
    $("run").disabled = $("edge-cases").disabled = false;
  }
}

/** @param {Run | string} run @param {string} [prefix] */
function report(run, prefix = "") {
  setMine(typeof run === "string" ? null : run);
  if (typeof run === "string") return showVerdict({ status: "wrong", message: prefix + run });
  write(run.error);
  const verdict = run.verdict ?? {
    status: "wrong",
    message: `Your solver stopped: ${run.error.trim().split("\n").at(-1)}`,
  };
  showVerdict({ ...verdict, message: prefix + verdict.message });
  $("console").scrollTop = $("console").scrollHeight;
}

$("run").onclick = guarded(() => withSandbox(async (run) => report(await run(model.doc.maze))));

$("edge-cases").onclick = guarded(() =>
  withSandbox(async (run) => {
    /** @type {{name: string, maze: Maze}[]} */
    const cases = await python.call("checking.edge_cases");
    for (const { name, maze } of cases) {
      const result = await run(maze);
      if (typeof result !== "string" && result.verdict?.status === "right") continue;
      model.open({ name: `Edge case: ${name}`, maze });
      return report(result, `Edge case "${name}" is now open. `);
    }
    showVerdict({
      status: "right",
      message: `Right on all ${cases.length} edge cases.`,
      notes: [cases.map(({ name }) => name).join("; ")],
    });
  }),
);

/** Puts a dropped file in the editor, without running it. @param {Uint8Array} data */
export async function takeCode(data) {
  const code = await python.call("files.decode", { data });
  showTab("check");
  $("code").focus();
  $("code").select();
  // The one way to replace the text that the box's own undo can take back.
  if (!document.execCommand("insertText", false, code)) $("code").value = code;
  $("code").setSelectionRange(0, 0);
  remember($("code"));
  showVerdict({ message: "Your code is in the editor. Press Run to try it." });
}

$("code").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  const line =
    $("code")
      .value.slice(0, $("code").selectionStart ?? 0)
      .split("\n")
      .at(-1) ?? "";
  const indent = line.slice(0, line.length - line.trimStart().length) + (line.endsWith(":") ? "    " : "");
  if (document.execCommand("insertText", false, `\n${indent}`)) event.preventDefault();
});

onShow(
  "check",
  guarded(async () => {
    const starter = await python.call("checking.starter");
    $("code").value ||= starter;
  }),
);
