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

/** Sorts files into those whose first lines match a pattern, and the rest. @param {File[]} files @param {RegExp} pattern */
export async function sortByHead(files, pattern) {
  const heads = await Promise.all(
    files.map((file) =>
      file
        .slice(0, 256)
        .text()
        .catch(() => ""),
    ),
  );
  const matching = files.filter((_, at) => pattern.test(heads[at]));
  return [matching, files.filter((file) => !matching.includes(file))];
}
