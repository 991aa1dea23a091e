// Runs a user's own solver, only when asked, in a sandbox that is thrown away afterwards.
import * as model from "../../core/document.js";
import { $, el, setText } from "../../core/dom.js";
import { Crash, Engine, python, Stopped } from "../../core/engine.js";
import { hasFeature, load, loaded } from "../../core/features.js";
import { openWhenReady, read } from "../../core/opening.js";
import { isSolvable } from "../../core/solving.js";
import { Cancelled, guarded, notify, show, when } from "../../core/state.js";
import { canRun, inputs, sample, setup } from "./input.js";
import { change, code, goTo } from "./project.js";
import { spawnSandbox } from "./sandbox.js";

const TIME_LIMIT_SECONDS = 10;
const OVERTIME = `Your solver was still running after ${TIME_LIMIT_SECONDS} seconds, so it was stopped. Look for a loop that never ends.`;
const NOT_YOUR_FAULT =
  "That may be a limit of Python in the browser, such as deep recursion through functools.cache, and no fault in your solver.";
/** @type {Record<string, Verdict["status"]>} Any other outcome is not judged. */
const STATUSES = { right: "right", wrong: "wrong", crashed: "wrong", "timed-out": "wrong" };
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's codes begin with Escape
const TERMINAL_CODES = /\x1b(\[[\d;?]*)?[A-Za-z]/g;

class Overtime extends Error {}

/** @typedef {{report: Finding, run?: Run, output?: string, smaller?: {maze: Maze, size: string, run: Run}}} Attempt */

/** @type {(Attempt & {of: unknown[]}) | undefined} */
let attempt;
/** @type {Engine | undefined} */
let sandbox;

/** An attempt holds only for the code, the maze and the replies that it was made with. */
const latest = () => (inputs().every((input, at) => input === attempt?.of[at]) ? attempt : undefined);
const player = () => loaded.watch?.players()[0];
export const codeReport = () => latest()?.report;

/** The latest run on the open maze, if it got as far as looking at it. */
export const myRun = () => (isSolvable() && latest()?.run?.met_the_maze ? latest()?.run : undefined);

/** @param {Attempt} outcome */
export function tell(outcome) {
  attempt = { ...outcome, of: inputs() };
  notify();
}

/** @param {Run} run @param {string} [prefix] @returns {Attempt} */
function outcomeOf(run, prefix = "") {
  const { verdict, outcome, line, file } = run;
  const status = STATUSES[outcome] ?? "unreadable";
  const inFile = code().files.length > 1 ? ` of ${file}` : "";
  const pointer = line && !run.message.includes(`line ${line}`) ? [`Look at line ${line}${inFile}.`] : [];
  const notes = [...pointer, ...run.notes, ...(verdict?.notes ?? [])].map(String);
  const { path, corrected, marks } = verdict ?? {};
  const headline = outcome === "right" ? "Right." : verdict?.status === "unreadable" ? "Not sure." : `${run.headline}.`;
  return {
    run,
    report: { headline, status, message: prefix + run.message, notes, path, corrected, marks },
    output: run.output + (run.error === run.message ? "" : run.error),
  };
}

/** For a run that Python did not live to report. @param {Error} error @returns {Finding} */
function reportOf(error) {
  const headline = "No verdict.";
  if (error instanceof Overtime) return { headline: "Stopped: it did not finish.", status: "wrong", message: OVERTIME };
  if (error instanceof Stopped) return { headline, message: "Stopped." };
  if (error instanceof Crash) return { headline, message: `Python crashed (${error.cause}). ${NOT_YOUR_FAULT}` };
  return { headline, message: error.message };
}

/** @param {(call: (name: string, args: object) => Promise<any>) => Promise<void>} task It calls the checker's functions. */
async function withSandbox(task) {
  const common = { code: code(), setup: await setup() };
  const engine = new Engine(spawnSandbox, true);
  let timer = 0;
  let printed = "";
  sandbox = engine;
  engine.onprint = (text) => {
    printed += text;
  };
  engine.onbegin = () => {
    printed = "";
    timer = setTimeout(() => engine.stop(new Overtime()), TIME_LIMIT_SECONDS * 1000);
  };
  tell({ report: { headline: "Running…", message: "Running…" } });
  try {
    await task((name, args) =>
      engine.call(`checking.${name}`, { ...common, ...args }).finally(() => clearTimeout(timer)),
    );
  } catch (error) {
    // A change may have overtaken the run, or only the search for a smaller maze may have failed.
    if (latest() && !latest()?.run) tell({ report: reportOf(/** @type {Error} */ (error)), output: printed });
  } finally {
    engine.stop(new Cancelled());
    sandbox = undefined;
    notify();
  }
}

/** Whether it failed on this maze, and so may fail on a smaller one. @param {Run} run */
const hasFailed = (run) => run.met_the_maze && STATUSES[run.outcome] === "wrong";

/** @param {string} name @param {Maze} maze @param {Run} run @param {string} prefix */
async function openFailure(name, maze, run, prefix) {
  const { files } = code();
  await openWhenReady({ name, maze, writtenLike: sample() });
  if (files === code().files) tell(outcomeOf(run, prefix));
}

/** Reads the open file as the program's answer bore out. @param {NonNullable<Run["reading"]>} reading */
async function readAs({ options, maze: { start, goals } }) {
  const { id, stored, name, member, isFile, source } = model.doc;
  await openWhenReady(read({ id, stored, name, member, isFile, file: source?.file, options }));
  model.edit({ start, goals });
  model.endStroke();
}

const runOnOpenMaze = guarded(() =>
  withSandbox(async (call) => {
    const { maze } = model.doc;
    const run = await call("run_code", { maze });
    if (run.reading) await readAs(run.reading);
    tell(outcomeOf(run));
    const smaller = hasFailed(run) && isSolvable() && (await call("smallest", { maze, like: run.failure }));
    if (smaller) tell({ ...outcomeOf(run), smaller });
  }),
);

$("run").onclick = runOnOpenMaze;

// A run cannot wait for a key, so it starts again with one reply more.
$("reply-form").onsubmit = (event) => {
  event.preventDefault();
  change({ replies: `${[...(latest()?.run?.replies ?? []), $("reply").value].join("\n")}\n` });
  $("reply").value = "";
  runOnOpenMaze();
};

$("edge-cases").onclick = guarded(() =>
  withSandbox(async (call) => {
    /** @type {{name: string, maze: Maze}[]} */
    const cases = await python.call("checking.edge_cases", {
      code: code(),
      maze: model.doc.maze,
      setup: await setup(),
    });
    for (const { name, maze } of cases) {
      if ((await call("run_code", { maze, record: false })).outcome === "right") continue;
      const run = await call("run_code", { maze });
      // Code that fails before it looks at any maze has no edge case to show.
      if (run.outcome === "cannot-run" || !run.met_the_maze) return tell(outcomeOf({ ...run, verdict: null }));
      const found = (hasFailed(run) && (await call("smallest", { maze, like: run.failure }))) || { maze, run };
      return openFailure(
        `Edge case: ${name}`,
        found.maze,
        found.run,
        `It fails on the edge case "${name}", which is now open${found.maze === maze ? "" : ", cut down"}. `,
      );
    }
    const notes = [cases.map(({ name }) => name).join("; ")];
    tell({
      report: { headline: "Right.", status: "right", message: `Right on all ${cases.length} edge cases.`, notes },
    });
  }),
);

$("smallest").onclick = guarded(() => {
  const smaller = latest()?.smaller;
  return smaller && openFailure("A smaller maze that fails", smaller.maze, smaller.run, "");
});

$("watch-mine").onclick = guarded(async () => (await load("watch")).watchRun(/** @type {Run} */ (myRun())));

// A run that no longer concerns what is on screen is ended.
when(
  () => sandbox && !latest() && [],
  () => sandbox?.stop(new Cancelled()),
);
when(
  () => [player()?.line, player()?.file, latest()?.run],
  () => goTo((player()?.variables ? player() : latest()?.run) ?? {}),
);
when(
  () => [player()?.variables],
  () => {
    const rows = (player()?.variables ?? []).flatMap(({ name, text, isNew }) => {
      const className = isNew ? "changed" : "";
      return [el("dt", { className }, name), el("dd", { className, title: text }, text)];
    });
    $("variables").replaceChildren(...rows);
  },
);

show(() => {
  const { output = "", run, smaller } = latest() ?? {};
  $("run").disabled = Boolean(sandbox) || !canRun();
  $("edge-cases").disabled = Boolean(sandbox || model.doc.source?.question);
  $("watch-mine").hidden = !myRun() || !hasFeature("watch");
  $("smallest").hidden = !smaller;
  if (smaller) setText("smallest", `Show a smaller maze that fails: ${smaller.size}`);
  $("reply-form").hidden = !$("code-work").classList.toggle("is-asking", run?.wants === "reply");
  $("variables").hidden = !player()?.variables;
  const shown = output.slice(0, player()?.printed).replace(TERMINAL_CODES, "");
  $("console").hidden = !output;
  if ($("console").textContent === shown) return;
  $("console").textContent = shown;
  $("console").scrollTop = $("console").scrollHeight;
});
when(
  () => latest()?.run?.wants && [latest()?.run],
  () => {
    const wantsReply = latest()?.run?.wants === "reply";
    $("given").open = !wantsReply;
    $(wantsReply ? "reply" : "arguments").focus();
  },
);
