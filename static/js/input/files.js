// Files that arrive by a drop, a paste or the Open button. This loads first, so that no early drop is missed.
import { $, isTyping } from "../dom.js";
import { guarded } from "../messages.js";

/** Settles once the latest files have been dealt with. */
export let arrival = Promise.resolve();

/** @param {File[]} files */
function receive(files) {
  arrival = guarded(async () => (await import("./receiving.js")).dispatch(files))();
}

const receiveTransfer = guarded((/** @type {DataTransfer} */ transfer) => {
  const text = transfer.getData("text/plain");
  // A spreadsheet copies its cells both as text and as a picture of them, and the text is exact.
  if (transfer.files.length && !text.includes("\t")) receive([...transfer.files]);
  else if (transfer.types.includes("text/uri-list")) {
    throw new Error("That was a link, with no file in it. Save the picture or file first, or copy it and paste here.");
  } else if (text) receive([new File([text], "Pasted text")]);
});

/** Text that goes into a text box is the box's own business. @param {Event} event @param {DataTransfer | null} transfer */
const isOurs = (event, transfer) => transfer && (transfer.types.includes("Files") || !isTyping(event.target));

document.addEventListener("dragover", (event) => {
  if (!isOurs(event, event.dataTransfer)) return;
  event.preventDefault();
  document.body.classList.add("dragging");
});
document.addEventListener("dragleave", () => document.body.classList.remove("dragging"));
document.addEventListener("drop", (event) => {
  document.body.classList.remove("dragging");
  if (!event.dataTransfer || !isOurs(event, event.dataTransfer)) return;
  event.preventDefault();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  receiveTransfer(event.dataTransfer);
});
document.addEventListener("paste", (event) => {
  if (!event.clipboardData || isTyping(event.target)) return;
  event.preventDefault();
  receiveTransfer(event.clipboardData);
});
$("file").addEventListener("change", () => {
  const files = [...($("file").files ?? [])];
  $("file").value = ""; // Or choosing the same file again, after mending it, would do nothing.
  if (files.length) receive(files);
});
