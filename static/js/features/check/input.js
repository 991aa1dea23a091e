// What a whole program is given: the maze's file, arguments, and replies to its questions.
import * as model from "../../core/document.js";
import { $, setText } from "../../core/dom.js";
import { python } from "../../core/engine.js";
import { bytesOf } from "../../core/opening.js";
import { isSolvable } from "../../core/solving.js";
import { derived, pause, show } from "../../core/state.js";
import { setting } from "../../core/storage/settings.js";
import { change, code, isCoding, project } from "./project.js";

const TYPING_MS = 200;
const LONGEST_SHOWN = 20_000;
const FORMS = { file: "as it came", dialect: "as edited", course: "in the course's format" };

/** The file that shows how to write the open maze. An edge case keeps that of the maze before it. */
export function sample() {
  const { name, source, writtenLike } = model.doc;
  return source ? { name, file: source.file, options: source.options } : writtenLike;
}

/** All that a run depends on. */
export const inputs = () => {
  const { files, main, replies, commandLine } = project();
  return [files, main, replies, commandLine, setting("given-form"), setting("no-solution"), model.revision];
};

export async function setup() {
  const { replies = "", commandLine = "" } = project();
  const like = setting("given-form") === "own" && sample();
  const file = like ? { name: like.name, options: like.options, data: await bytesOf(like.file) } : undefined;
  return { file, replies, arguments: commandLine, no_solution: setting("no-solution") };
}

/** Null for a function, which gets the maze itself. @type {() => {value?: Given | null, error?: Error}} */
const given = derived(
  () => isCoding() && (isSolvable() || model.doc.source) && inputs(),
  async (signal) => {
    await pause(TYPING_MS, signal);
    return python.call("checking.given", { code: code(), maze: model.doc.maze, setup: await setup() }, signal);
  },
);

/** A program reads the file for itself, so it need not wait for a question to be answered or an end to be placed. */
export const canRun = () => isSolvable() || (!model.doc.changed && given().value?.form === "file");

show(() => {
  const { value, error } = given();
  const { replies = "", commandLine = "" } = project();
  if ($("replies").value !== replies) $("replies").value = replies;
  if ($("arguments").value !== commandLine) $("arguments").value = commandLine;
  $("given-form-field").hidden = !sample();
  if (value === undefined && !error) return; // The last answer stays while the next is on its way.
  $("given").hidden = value === null;
  const gets = value && [
    `${value.name}, ${FORMS[value.form]}`,
    commandLine && "your arguments",
    replies && "your replies",
  ];
  const summary = gets
    ? `Your program gets ${gets.filter(Boolean).join("; ")}`
    : "Your program cannot be given this maze";
  setText("given-summary", summary);
  setText("given-note", error?.message ?? value?.note ?? "");
  setText("given-text", value?.text.slice(0, LONGEST_SHOWN) ?? "");
});

$("replies").oninput = () => change({ replies: $("replies").value });
$("arguments").oninput = () => change({ commandLine: $("arguments").value });
