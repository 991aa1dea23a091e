// Runs a user's own solver, only when asked, in a sandbox that is thrown away afterwards.
import { sizeOf } from "../../core/about.js";
import * as model from "../../core/document.js";
import { $, el, setText } from "../../core/dom.js";
import { Crash, Engine, python, Stopped } from "../../core/engine.js";
import { hasFeature, load, loaded } from "../../core/features.js";
import { openWhenReady } from "../../core/opening.js";
import { isSolvable } from "../../core/solving.js";
import { Cancelled, derived, guarded, notify, show, state, when } from "../../core/state.js";
import { recordOf } from "../../core/storage/records.js";
import { choose, offer, setting } from "../../core/storage/settings.js";
import { amend, newestFirst, put, saved, status } from "../../core/storage/store.js";
import { createEditor } from "../../shared/editor.js";
import { spawnSandbox } from "./sandbox.js";

const TIME_LIMIT_SECONDS = 10;
const LONGEST_OUTPUT = 200_000;
const OVERTIME = `Your solver was still running after ${TIME_LIMIT_SECONDS} seconds, so it was stopped. Look for a loop that never ends.`;

/** @typedef {{code: string, revision: number, report: Finding, run?: Run, output?: string, smaller?: {maze: Maze, run: Run}}} Attempt */

/** @type {Attempt | undefined} */
let attempt;
/** @type {Engine | undefined} */
let sandbox;

const isShown = () => state.tab === "check" && setting("check-subject") === "code";
const allCode = () => newestFirst().filter(({ kind, deletedAt }) => kind === "code" && !deletedAt);
const starter = derived(
  () => [],
  () => python.call("checking.starter"),
);

/** The document in the editor. Until the user types or drops something, there is none. */
function current() {
  const chosen = saved.get(setting("code-document"));
  return chosen && !chosen.deletedAt ? chosen : allCode()[0];
}

const code = () => current()?.files?.[0].text ?? starter().value ?? "";
const players = () => loaded.watch?.players() ?? [];
const latest = () => (attempt?.code === code() && attempt?.revision === model.revision ? attempt : undefined);
export const codeReport = () => latest()?.report;

/** @param {Omit<Attempt, "code" | "revision">} outcome @param {string} [of] */
function tell(outcome, of = code()) {
  attempt = { code: of, revision: model.revision, ...outcome };
  notify();
}

/** @param {Run} run @param {string} [prefix] @returns {Omit<Attempt, "code" | "revision">} */
function outcomeOf(run, prefix = "") {
  const { verdict, outcome, line } = run;
  const status =
    outcome === "right" ? "right" : ["cannot-run", "unreadable"].includes(outcome) ? "unreadable" : "wrong";
  const pointer = line && !run.message.includes(`line ${line}`) ? [`Look at line ${line}.`] : [];
  const notes = [...pointer, ...(verdict?.notes ?? [])].map(String);
  const headline = outcome === "right" ? "Right." : `${run.headline}.`;
  const { path, corrected, marks } = verdict ?? {};
  const report = { headline, status, message: prefix + run.message, notes, path, corrected, marks };
  return {
    run,
    report: /** @type {Finding} */ (report),
    output: run.output + (run.error === run.message ? "" : run.error),
  };
}

/** @param {(call: (name: string, args: object) => Promise<any>) => Promise<void>} task It calls the checker's functions. */
async function withSandbox(task) {
  const [engine, source] = [new Engine(spawnSandbox, true), code()];
  let [timer, printed] = [0, ""];
  sandbox = engine;
  engine.onprint = (text) => {
    printed = (printed + text).slice(0, LONGEST_OUTPUT);
  };
  engine.onbegin = () => {
    printed = "";
    timer = setTimeout(() => engine.stop(new RangeError(OVERTIME)), TIME_LIMIT_SECONDS * 1000);
  };
  tell({ report: { headline: "Running…", message: "Running…" } });
  try {
    await task((name, args) =>
      engine.call(`checking.${name}`, { code: source, ...args }).finally(() => clearTimeout(timer)),
    );
  } catch (error) {
    if (!latest() || latest()?.run) return; // Overtaken by a change, or only the search for a smaller maze has failed.
    const { message, cause } = /** @type {Error} */ (error);
    const crash = `Python crashed (${cause}). That may be a limit of Python in the browser, such as deep recursion through functools.cache, and no fault in your solver.`;
    /** @type {Finding} */
    const report = {
      headline: "No verdict.",
      message: error instanceof Stopped ? "Stopped." : error instanceof Crash ? crash : message,
    };
    tell({
      report:
        error instanceof RangeError ? { headline: "Stopped: it did not finish.", status: "wrong", message } : report,
      output: printed,
    });
  } finally {
    engine.stop(new Cancelled());
    sandbox = undefined;
    notify();
  }
}

/** Whether it failed on this maze, and so may fail on a smaller one. @param {Run} run */
const hasFailed = (run) => run.met_the_maze && !["right", "cannot-run"].includes(run.outcome);

/** @param {string} name @param {Maze} maze @param {Run} run @param {string} prefix */
async function openFailure(name, maze, run, prefix) {
  const source = code();
  await openWhenReady({ name, maze });
  tell(outcomeOf(run, prefix), source);
}

$("run").onclick = guarded(() =>
  withSandbox(async (call) => {
    const { maze } = model.doc;
    const run = await call("run_code", { maze });
    tell(outcomeOf(run));
    const smaller = hasFailed(run) && (await call("smallest", { maze, like: run.failure }));
    if (smaller) tell({ ...outcomeOf(run), smaller });
  }),
);

$("edge-cases").onclick = guarded(() =>
  withSandbox(async (call) => {
    /** @type {{name: string, maze: Maze}[]} */
    const cases = await python.call("checking.edge_cases", { code: code(), maze: model.doc.maze });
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

/** The latest run on the open maze, if it got as far as looking at it. */
export const myRun = () => (latest()?.run?.met_the_maze ? latest()?.run : undefined);

$("watch-mine").onclick = guarded(async () => (await load("watch")).watchRun(/** @type {Run} */ (myRun())));

/** Makes a document of some code, unless there is one already, and gives its id. @param {string} name @param {string} text @param {string} [message] */
export function addCode(name, text, message) {
  const id = allCode().find(({ files }) => files?.[0].text === text)?.id ?? model.newId();
  if (!saved.has(id))
    put(recordOf({ id, name, kind: "code", files: [{ name: "solver.py", text }], edited: true }, Date.now()));
  choose("code-document", id);
  if (message) tell({ report: { message } });
  return id;
}

/** @param {string} text */
function typed(text) {
  const id = current()?.id ?? addCode("My code", text);
  amend(id, { files: [{ name: "solver.py", text }], savedAt: Date.now() });
}

$("example").onclick = guarded(async () =>
  addCode("Example", await python.call("checking.example"), "This is a worked example."),
);

/** @type {ReturnType<typeof createEditor> | undefined} */
let editor;
when(
  () => isShown() && [code(), current()?.id, players()[0]?.line, latest()?.run?.line],
  async () => {
    editor ??= createEditor($("code"), { language: "python", label: "Your Python code", onchange: typed });
    const box = await editor;
    box.show(code(), "code");
    box.mark(players()[0]?.line ?? latest()?.run?.line);
  },
);
// A run that no longer concerns what is on screen is ended.
when(
  () => sandbox && !latest() && [],
  () => sandbox?.stop(new Cancelled()),
);
when(
  () => [players()[0]?.variables],
  () => {
    const rows = players()[0]?.variables ?? [];
    $("variables").replaceChildren(...rows.flatMap(({ name, text }) => [el("dt", {}, name), el("dd", {}, text)]));
  },
);
when(
  () => [status.edition],
  () => {
    const all = allCode().sort((a, b) => a.id.localeCompare(b.id));
    offer("code-document", Object.fromEntries(all.map(({ id, name }) => [id, { label: name }])));
    $("code-document").hidden = all.length < 2;
  },
);

show(() => {
  const { output = "", smaller } = latest() ?? {};
  $("run").disabled = Boolean(sandbox) || !isSolvable();
  $("edge-cases").disabled = Boolean(sandbox);
  $("watch-mine").hidden = !myRun() || !hasFeature("watch");
  $("smallest").hidden = !smaller;
  if (smaller) setText("smallest", `Show a smaller maze that fails: ${sizeOf(smaller.maze)}`);
  $("variables").hidden = !players()[0]?.variables;
  const shown = output.slice(0, players()[0]?.printed);
  $("console").hidden = !output;
  if ($("console").textContent === shown) return;
  $("console").textContent = shown;
  $("console").scrollTop = $("console").scrollHeight;
});
