// The Mazes dialog: what is saved in this browser, and the examples.
import { sizeOf } from "../../core/about.js";
import { $, count, el, setText } from "../../core/dom.js";
import { hasFeature, load } from "../../core/features.js";
import { fromStorage, openWhenReady } from "../../core/opening.js";
import { guarded, latestOnly, pause } from "../../core/state.js";
import { isLasting, SPARE_KEPT } from "../../core/storage/autosave.js";
import { revive } from "../../core/storage/records.js";
import { amend, newestFirst, saved } from "../../core/storage/store.js";
import { download } from "../../shared/files.js";
import { pictureOf } from "../../shared/thumbnails.js";
import { backup, restore } from "./backup.js";
import { showExamples } from "./examples.js";

const THUMBNAIL_SIDE = 112;
const LARGEST_THUMBNAILED = 4_100_000;
const nextSignal = latestOnly();

const open = guarded((/** @type {Promise<NewDoc>} */ coming) => {
  $("library-dialog").close();
  return openWhenReady(coming);
});

/** @param {Saved} record */
async function openSaved(record) {
  if (record.kind !== "code") return open(fromStorage(record));
  $("library-dialog").close();
  if (hasFeature("check")) await (await load("check")).openCode(record.id);
}

/** @param {string} text @param {string} label @param {() => unknown} action */
function button(text, label, action) {
  // The second half of a double click would land on the button that takes this one's place.
  const made = el("button", { type: "button", onclick: guarded(({ detail }) => detail < 2 && action()) }, text);
  made.setAttribute("aria-label", label);
  return made;
}

/** @param {Saved} record @param {number} others How many more files of its list the row stands for. */
function describe({ maze, files, edited, isSpare, savedAt }, others) {
  const date = new Date(savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const facts = el(
    "small",
    {},
    [maze && edited && "edited", isSpare && "only opened", date].filter(Boolean).join(", "),
  );
  /** @param {string} what */
  const begin = (what) => facts.prepend(`${what}, `);
  if (others) begin(`With ${count(others, "more file")}`);
  else if (files) begin(`Python, ${count(files.length, "file")}`);
  else if (maze)
    sizeOf(maze).then(begin, console.warn); // A damaged one says so when it is chosen.
  else begin("Text, not read yet");
  return facts;
}

/** @param {string[]} ids The first is the one that shows. @param {HTMLElement} picture */
function rowFor(ids, picture) {
  const record = /** @type {Saved} */ (saved.get(ids[0]));
  const [row, { name }] = [el("li"), record];
  /** @param {string[]} changed @param {Partial<Saved>} change */
  function update(changed, change) {
    for (const id of changed) amend(id, change);
    const next = rowFor(ids, picture);
    row.replaceWith(next);
    next.querySelector("button")?.focus();
  }
  function rename() {
    const input = el("input", { value: name, maxLength: 120, required: true });
    input.setAttribute("aria-label", "Name");
    const form = el("form", { className: "row" }, input, el("button", {}, "Rename"));
    form.onsubmit = (event) => {
      event.preventDefault();
      update([record.id], { name: input.value.trim() || name });
    };
    row.replaceChildren(form);
    input.select();
  }
  if (record.deletedAt) {
    const gone = el("span", { className: "quiet" }, picture, `${name} is deleted. It can be brought back for a week.`);
    row.append(
      gone,
      button("Undo", `Undo deleting ${name}`, () => update(ids, { deletedAt: undefined })),
    );
    return row;
  }
  const label = el("span", {}, name, describe(record, ids.length - 1));
  row.append(
    el("button", { type: "button", onclick: guarded(() => openSaved(saved.get(record.id) ?? record)) }, picture, label),
    button("Rename", `Rename ${name}`, rename),
    button("Delete", `Delete ${name}`, () => update(ids, { deletedAt: Date.now() })),
  );
  return row;
}

/** The files of a list share one row, but for those that the user has worked on. Deleted documents come last. */
function groups() {
  /** @type {Map<string, Saved[]>} */
  const found = new Map();
  for (const record of newestFirst().sort((a, b) => Number(Boolean(a.deletedAt)) - Number(Boolean(b.deletedAt)))) {
    const { id, member, edited, game, deletedAt } = record;
    const key = member && !edited && !game ? `${member.list} ${Boolean(deletedAt)}` : id;
    found.set(key, [...(found.get(key) ?? []), record]);
  }
  return [...found.values()];
}

/** One that is damaged has none, and says so when it is chosen. @param {Saved} record */
async function thumbnailOf(record) {
  if (!record.maze || record.maze.rows * record.maze.cols > LARGEST_THUMBNAILED) return record.files ? "py" : "";
  return revive(record)
    .then(({ maze }) => pictureOf(/** @type {Maze} */ (maze), THUMBNAIL_SIDE))
    .catch(() => "");
}

async function showLibrary() {
  const [signal, all] = [nextSignal(), groups()];
  const pictures = all.map(() => el("span", { className: "thumbnail" }));
  $("saved").hidden = !all.length;
  $("spare-note").hidden = !all.some(([first]) => first.isSpare);
  setText(
    "spare-note",
    `Of the files that you only opened, the latest ${SPARE_KEPT} stay here. All else stays until you delete it.`,
  );
  $("saved-list").replaceChildren(
    ...all.map((group, at) =>
      rowFor(
        group.map(({ id }) => id),
        pictures[at],
      ),
    ),
  );
  $("saved-note").hidden = Boolean(isLasting ?? (await navigator.storage?.persisted()));
  $("type-text").hidden = !hasFeature("text");
  if (!$("library-dialog").open) $("library-dialog").showModal();
  $("library-dialog").scrollTop = 0;
  showExamples();
  for (const [at, [first]] of all.entries()) {
    pictures[at].append(await thumbnailOf(first));
    await pause(0, signal);
  }
}

/** A faulty download does not keep the others from being taken. @type {NonNullable<Feature["take"]>} */
export async function take(files, passOn, backups) {
  await guarded(passOn)(files.filter((file) => !backups.includes(file)));
  const faults = [];
  for (const file of backups) {
    try {
      const unreadable = await restore(file);
      if (unreadable)
        faults.push(`${file.name}: ${count(unreadable, "maze")} could not be read. The rest are under Mazes.`);
    } catch (error) {
      faults.push(`${file.name}: ${/** @type {Error} */ (error).message}`);
    }
  }
  if (faults.length) throw new Error(faults.join(" "));
  await showLibrary();
}

export const actions = { library: showLibrary };

$("library-dialog").onclose = nextSignal;
$("backup").onclick = guarded(async () => download(await backup(), "saved-mazes.json"));
$("type-text").onclick = () => open(Promise.resolve({ kind: "unread", name: "Typed text", text: "" }));
