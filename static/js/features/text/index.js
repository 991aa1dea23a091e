// Text that is not a maze yet, to type or to mend.
import * as model from "../../core/document.js";
import { $, fillMenu } from "../../core/dom.js";
import { openWhenReady, readOrFault, textOf } from "../../core/opening.js";
import { guarded, show, state, when } from "../../core/state.js";
import { createEditor } from "../../shared/editor.js";

export const MAX_EDITABLE_BYTES = 5_000_000;

/** @type {ReturnType<typeof createEditor> | undefined} */
let editor;

/** Turns a file that could not be read into text to mend, if it is text. @param {Doc} doc */
export async function prepare(doc) {
  const { file } = doc;
  if (file && file.size <= MAX_EDITABLE_BYTES && !file.type.startsWith("image/")) {
    const text = await textOf(file).catch(() => "");
    if (text.trim() && !text.includes("\0")) Object.assign(doc, { text, file: undefined });
  }
  if (doc.text === undefined) return;
  const onchange = (/** @type {string} */ text) => model.describe({ text, edited: true });
  editor ??= createEditor($("text"), { language: "maze", label: "Maze text", onchange });
  await editor;
}

when(
  () => model.doc.text !== undefined && [model.doc],
  async () => {
    const box = await editor; // By then it shows, and so can scroll.
    const { text = "", fault, id } = model.doc;
    box?.show(text, id);
    box?.mark(fault?.line, fault?.column);
    box?.focus();
  },
);

$("text-format").oninput = () =>
  model.describe({ options: { ...model.doc.options, format: $("text-format").value || null } });
$("read-text").onclick = guarded(() => openWhenReady(readOrFault(model.doc), model.doc.name));

show(() => {
  fillMenu("text-format", { "": { label: "Detect the format" }, ...state.catalogue?.formats });
  $("text-format").value = model.doc.options?.format ?? "";
  $("text").hidden = $("text-actions").hidden = model.doc.text === undefined;
});
