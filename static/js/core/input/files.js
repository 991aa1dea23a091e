// Files that arrive by a drop, a paste or the Open button.
import { $, isTyping } from "../dom.js";
import { OnlyCopy } from "../opening.js";
import { guarded } from "../state.js";
import { receive } from "./receiving.js";

/** @param {File} file */
const asOnlyCopy = (file) => new OnlyCopy([file], file.name, { type: file.type });

const receiveTransfer = guarded((/** @type {DataTransfer} */ transfer, isPasted = false) => {
  const [text, files] = [transfer.getData("text/plain"), [...transfer.files]];
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.some((entry) => entry.isDirectory)) {
    return import("../../shared/folders.js").then(({ filesIn }) => filesIn(entries)).then(receive);
  }
  // A spreadsheet copies its cells both as text and as a picture of them, and the text is exact.
  if (files.length && !text.includes("\t")) return receive(isPasted ? files.map(asOnlyCopy) : files);
  if (transfer.types.includes("text/uri-list")) {
    throw new Error("That was a link, with no file in it. Save the picture or file first, or copy it and paste here.");
  }
  return text && receive([new OnlyCopy([text], "Pasted text")]);
});

/** Text that goes into a text box is the box's own business. @param {Event} event @param {DataTransfer | null} transfer */
const isOurs = (event, transfer) => transfer && (transfer.types.includes("Files") || !isTyping(event));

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
  if (!event.clipboardData || isTyping(event)) return;
  event.preventDefault();
  receiveTransfer(event.clipboardData, true);
});
for (const input of [$("file"), $("camera")]) {
  input.onchange = () => {
    const files = [...(input.files ?? [])];
    input.value = ""; // Or choosing the same file again, after mending it, would do nothing.
    guarded(receive)(input === $("camera") ? files.map(asOnlyCopy) : files);
  };
}
$("camera-button").hidden = !("capture" in $("camera")) || !matchMedia("(pointer: coarse)").matches;
