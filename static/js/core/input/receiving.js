// Offers the files that arrive to each feature in turn. What none of them takes is opened as a maze.
import { load, rows } from "../features.js";
import { headOf, openFile } from "../opening.js";
import { set } from "../state.js";

/** @param {File[]} files @param {string[]} names The features that have yet to see them. @returns {Promise<void>} */
async function offer(files, [name, ...later]) {
  if (!files.length) return;
  if (!name) return openFile(files[0]);
  const passOn = (/** @type {File[]} */ rest) => offer(rest, later);
  const { head, takes } = rows[name];
  const isOwn = await Promise.all(files.map(async (file) => head?.test(await headOf(file))));
  const own = files.filter((_, at) => isOwn[at]);
  if (own.length || takes?.(files)) await (await load(name)).take?.(files, passOn, own);
  else await passOn(files);
}

/** @param {File[]} files */
export function receive(files) {
  set({ trouble: null });
  return offer(files, Object.keys(rows));
}
