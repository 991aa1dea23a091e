// A maze's text, to type, or to mend where Python found a fault.
import * as model from "../document.js";
import { $, el } from "../dom.js";
import { python } from "../engine.js";
import { guarded } from "../messages.js";
import { bytesOf, hooks, openFile } from "../opening.js";

const MAX_EDITABLE_BYTES = 1_200_000;
let fileName = "Typed text";

/** @param {number} [line] @param {number} [column] Both count from 1. */
function mark(line = 0, column = 0) {
  const lines = $("text").value.split("\n");
  if (!line) return $("text-marks").replaceChildren(`${lines.join("\n")}\n`);
  const faulty = [...(lines[line - 1] ?? "")];
  const parts = column
    ? [faulty.slice(0, column - 1).join(""), el("span", {}, faulty[column - 1] ?? " "), faulty.slice(column).join("")]
    : [faulty.join("") || " "];
  const marked = el("mark", {}, ...parts);
  const above = lines.slice(0, line - 1).map((each) => `${each}\n`);
  $("text-marks").replaceChildren(above.join(""), marked, `\n${lines.slice(line).join("\n")}\n`);
  (marked.firstElementChild ?? marked).scrollIntoView({ block: "nearest", inline: column ? "center" : "start" });
}

/** @param {string} name @param {string} text @param {ReadOptions} options */
function show(name, text, options) {
  fileName = name;
  $("text").value = text;
  $("text-format").value = options.format ?? "";
  $("text-editor").hidden = false;
  mark();
}

/** @param {File} file @returns {Promise<string>} */
const textOf = async (file) => python.call("files.decode", { data: await bytesOf(file) });

hooks.unreadable = guarded(async (file, error, options) => {
  if (file.size > MAX_EDITABLE_BYTES || file.type.startsWith("image/")) return;
  const text = await textOf(file).catch(() => "");
  if (!text.trim() || text.includes("\0")) return;
  const { line, column } = /** @type {{line?: number, column?: number}} */ (error);
  show(file.name, text, options);
  mark(line ?? 0, column ?? 0);
});

function close() {
  $("text-editor").hidden = true;
}

$("text").oninput = () => mark();
$("read-text").onclick = guarded(() =>
  openFile(new File([$("text").value], fileName), { format: $("text-format").value || null }, true),
);
$("edit-text").onclick = guarded(async () => {
  const { name, source } = model.doc;
  if (!source) return;
  if (source.file.size > MAX_EDITABLE_BYTES) throw new Error("This file is too large to edit here. Use a text editor.");
  show(name, await textOf(new File([source.file], name)), source.options);
  $("text").focus();
});
$("type-text").onclick = () => {
  $("library-dialog").close();
  show(fileName, $("text").value, {});
  $("text").focus();
};
$("close-text").onclick = close;
hooks.opened.push(close);
