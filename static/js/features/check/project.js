// The user's code: a document of one or more files, a tab for each, and the editor.
import { newId } from "../../core/document.js";
import { $, el } from "../../core/dom.js";
import { python } from "../../core/engine.js";
import { derived, notify, show, state, when } from "../../core/state.js";
import { recordOf } from "../../core/storage/records.js";
import { choose, offer, setting } from "../../core/storage/settings.js";
import { amend, newestFirst, put, saved } from "../../core/storage/store.js";
import { createEditor } from "../../shared/editor.js";

/** @type {ReturnType<typeof createEditor> | undefined} */
let editor;
/** @type {{file?: string | null, line?: number | null}} The file that was last asked for, and the line to mark in it. */
let place = {};

export const isCoding = () => state.tab === "check" && setting("check-subject") === "code";
const allProjects = () => newestFirst().filter(({ kind, deletedAt }) => kind === "code" && !deletedAt);

/** It becomes a document when the user first changes it. */
const starter = derived(
  () => [],
  async () => ({
    id: newId(),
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
  const { files, main = files[0].name } = project();
  return { files, main };
}

function openFile() {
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
  const id = twin?.id ?? (given.id || newId());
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
  change({ files: project().files.map((file) => (file === openFile() ? { ...file, text } : file)) });
}

when(
  () => isCoding() && project() !== NOTHING_YET && [project().id, openFile(), place],
  async () => {
    editor ??= createEditor($("code"), { language: "python", label: "Your Python code", onchange: typed });
    const box = await editor;
    box.show(openFile().text, `${project().id} ${openFile().name}`);
    box.mark(place.line);
  },
);

when(
  () => [project().id, code().main, openFile().name],
  () => {
    const { files, main } = code();
    const hadFocus = $("code-files").contains(document.activeElement);
    const tabs = files.map(({ name }) => {
      const tab = el("button", { type: "button", onclick: () => goTo({ file: name }) }, name);
      if (name === main) tab.append(" ", el("small", {}, "main"));
      tab.setAttribute("aria-pressed", String(name === openFile().name));
      return tab;
    });
    $("code-files").replaceChildren(...tabs);
    $("code-files").parentElement?.toggleAttribute("hidden", files.length < 2);
    $("make-main").hidden = openFile().name === main || !openFile().name.endsWith(".py");
    if (hadFocus) tabs[files.indexOf(openFile())].focus();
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

$("make-main").onclick = () => change({ main: openFile().name });
