// Small things that several features do with files.
import { el } from "../core/dom.js";

/** Puts maze2 before maze10. @type {(a: {name: string}, b: {name: string}) => number} */
export const byName = (a, b) => a.name.localeCompare(b.name, undefined, { numeric: true });

/** @param {Blob} content @param {string} name */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
