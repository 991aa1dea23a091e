// Says which maze is open and how it was read, and offers the other readings.
import * as model from "../document.js";
import { $, el, fillList, fillMenu } from "../dom.js";
import { catalogue } from "../engine.js";
import { guarded } from "../messages.js";
import { openFile } from "../opening.js";

const reread = guarded((/** @type {ReadOptions} */ change) => {
  const { name, source, edited } = model.doc;
  return source && openFile(new File([source.file], name), { ...source.options, ...change }, edited);
});

model.on("settle", () => {
  const { name, maze, summary, notes = [], source, edited, picture } = model.doc;
  const changed = edited && !source;
  document.title = `${name} · Maze Solver`;
  $("name").textContent = name;
  const plain = `${maze.style === "walls" ? "Thin walls" : "Blocks"}, ${maze.rows} by ${maze.cols}`;
  $("summary").textContent = (summary ?? plain) + (changed && summary ? "; edited" : "");
  // What was assumed about a text is moot after an edit, but doubts about a picture's walls still stand.
  fillList("notes", changed && !picture ? [] : notes);
  const flags = /** @type {["swap" | "invert", string][]} */ (Object.entries(source?.alternatives ?? {}));
  $("alternatives").replaceChildren(
    ...flags.map(([flag, label]) => el("button", { onclick: () => reread({ [flag]: !source?.options[flag] }) }, label)),
  );
  $("reread").hidden = !source;
  $("format").value = source?.options.format ?? "";
});

$("format").onchange = () => reread({ format: $("format").value || null, swap: false, invert: false });
catalogue.then(({ formats }) => {
  for (const menu of ["format", "text-format"]) fillMenu(menu, formats);
});
