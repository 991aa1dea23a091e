// The user's code: a document of one or more files, a tab for each, and the editor.
import * as model from "../../core/document.js";
import { $, el, fillMenu } from "../../core/dom.js";
import { python } from "../../core/engine.js";
import { openFile } from "../../core/opening.js";
import { derived, guarded, notify, show, state, when } from "../../core/state.js";
import { recordOf } from "../../core/storage/records.js";
import { choose, offer, setting } from "../../core/storage/settings.js";
import { amend, newestFirst, put, saved } from "../../core/storage/store.js";
import { createEditor } from "../../shared/editor.js";

/** @type {ReturnType<typeof createEditor> | undefined} */
let editor;
/** @type {{file?: string | null, line?: number | null}} The file that was last asked for, and the line to mark in it. */
let place = {};

/** @param {string} path */
export const baseName = (path) => path.slice(path.lastIndexOf("/") + 1);

export const isCoding = () => state.tab === "check" && setting("check-subject") === "code";
const allProjects = () => newestFirst().filter(({ kind, deletedAt }) => kind === "code" && !deletedAt);

/** It becomes a document when the user first changes it. */
const starter = derived(
  () => [],
  async () => ({
    id: model.newId(),
    name: "My code",
    files: [{ name: "solver.py", text: await python.call("checking.starter") }],
  }),
);
/** @type {Project} */
const NOTHING_YET = { id: "", name: "", files: [{ name: "solver.py", text: "" }] };

/** @returns {Project} */
export function project() {
  const chosen = saved.get(setting("code-document"));
  const record = chosen && !chosen.deletedAt ? chosen : allProjects()[0];
  return /** @type {Project | undefined} */ (record) ?? starter().value ?? NOTHING_YET;
}

/** As Python takes it. */
export function code() {
  const { files, main = files[0].name, mazes = [] } = project();
  return { files, main, mazes };
}

function shownFile() {
  const { files, main } = code();
  return files.find(({ name }) => name === place.file) ?? files.find(({ name }) => name === main) ?? files[0];
}

/** @param {Partial<Project>} fields */
export function change(fields) {
  const { id } = project();
  if (saved.has(id)) amend(id, { ...fields, savedAt: Date.now(), deletedAt: undefined });
  else add({ ...project(), ...fields });
}

/** Opens a project, as a new document unless the same files are one already. @param {Omit<Project, "id"> & {id?: string}} given */
export function add(given) {
  const twin = allProjects().find(({ files }) => JSON.stringify(files) === JSON.stringify(given.files));
  const id = twin?.id ?? (given.id || model.newId());
  if (!twin) put(recordOf({ ...given, id, kind: "code", edited: true }, Date.now()));
  choose("code-document", id);
}

/** @param {typeof place} next Without a file, the open one stays. */
export function goTo({ file, line }) {
  place = { file: file ?? place.file, line };
  notify();
}

/** @param {string} text */
function typed(text) {
  change({ files: project().files.map((file) => (file === shownFile() ? { ...file, text } : file)) });
}

when(
  () => isCoding() && project() !== NOTHING_YET && [project().id, shownFile(), place],
  async () => {
    editor ??= createEditor($("code"), { language: "python", label: "Your Python code", onchange: typed });
    const box = await editor;
    box.show(shownFile().text, `${project().id} ${shownFile().name}`);
    box.mark(place.line);
  },
);

when(
  () => [project().id, code().main, shownFile().name],
  () => {
    const { main, mazes } = code();
    const files = code().files.filter(({ name }) => !mazes.includes(name));
    const hadFocus = $("code-files").contains(document.activeElement);
    const tabs = files.map(({ name }) => {
      const tab = el("button", { type: "button", onclick: () => goTo({ file: name }) }, name);
      if (name === main) tab.append(" ", el("small", {}, "main"));
      tab.setAttribute("aria-pressed", String(name === shownFile().name));
      return tab;
    });
    $("code-files").replaceChildren(...tabs);
    $("code-tabs").hidden = files.length < 2;
    $("make-main").hidden = shownFile().name === main || !shownFile().name.endsWith(".py");
    if (hadFocus) tabs[files.indexOf(shownFile())].focus();
  },
);

show(() => {
  // By name, so that typing does not reorder the menu.
  const all = allProjects().sort((a, b) => a.name.localeCompare(b.name) || a.id.localeCompare(b.id));
  const labels = all.map(({ id, name }, at) => {
    const earlier = all.slice(0, at).filter((other) => other.name === name).length;
    return [id, { label: earlier ? `${name} (${earlier + 1})` : name }];
  });
  offer("code-document", Object.fromEntries(labels));
  $("code-document").value = project().id;
  $("code-document").hidden = all.length < 2 || !isCoding();
});

show(() => {
  const { mazes } = code();
  const labels = mazes.map((name) => [name, { label: name }]);
  fillMenu("project-maze", { "": { label: "Its mazes…" }, ...Object.fromEntries(labels) });
  $("project-maze").value = mazes.find((name) => baseName(name) === model.doc.name) ?? "";
  $("project-maze").hidden = !isCoding() || mazes.every((name) => baseName(name) === model.doc.name);
});

$("project-maze").oninput = guarded(() => {
  const file = code().files.find(({ name }) => name === $("project-maze").value);
  return file && openFile(new File([file.text], baseName(file.name)));
});
$("make-main").onclick = () => change({ main: shownFile().name });
