// The Examples dialog, which also lists the autosaves.
import { $, el } from "../dom.js";
import { guarded } from "../messages.js";
import { openWhenReady, readExample } from "../opening.js";
import { forget, load, savedMazes } from "../storage/autosave.js";

const choose = guarded((/** @type {Parameters<typeof openWhenReady>[0]} */ coming) => {
  $("library-dialog").close();
  return openWhenReady(coming);
});

/** @param {import("../storage/autosave.js").Entry} entry */
function rowFor(entry) {
  const when = new Date(entry.savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const detail = el("small", {}, `${entry.rows} by ${entry.cols}${entry.edited ? ", edited" : ""}, ${when}`);
  const remove = el("button", { ariaLabel: `Delete ${entry.name}` }, "×");
  const row = el("li", {}, el("button", { onclick: () => choose(load(entry)) }, entry.name, detail), remove);
  // Deleting cannot be undone, so it takes a second click.
  remove.onclick = guarded(async () => {
    if (remove.textContent === "×") remove.textContent = "Delete";
    else await forget(entry.id).then(() => row.remove());
  });
  return row;
}

$("examples").onclick = guarded(async () => {
  const entries = await savedMazes();
  $("recent").hidden = !entries.length;
  $("recent-list").replaceChildren(...entries.map(rowFor));
  $("library-dialog").showModal();
});
for (const button of $("example-list").querySelectorAll("button")) {
  button.onclick = () => choose(readExample(button.value));
}
