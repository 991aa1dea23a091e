// Opens the link in the address bar, and keeps the address in step with the open maze.
import * as model from "../../core/document.js";
import { fromStorage, openUsual, openWhenReady } from "../../core/opening.js";
import { guarded, when } from "../../core/state.js";
import { session } from "../../core/storage/settings.js";
import { newestFirst } from "../../core/storage/store.js";
import { readLink } from "./link.js";

/** The user's own maze, for when Back leaves a shared one. @type {Doc | undefined} */
let own;

/** A game in progress on this link goes on, in any tab. @param {string} fragment @returns {Promise<NewDoc>} */
async function linked(fragment) {
  const kept = newestFirst().filter(({ link, changed, deletedAt }) => link === fragment && !changed && !deletedAt);
  const record = kept.find(({ id }) => id === session("open")) ?? kept.find(({ game }) => game);
  try {
    return await (record ? fromStorage(record) : readLink(fragment));
  } catch (error) {
    return { kind: "unread", name: "Shared maze", fault: { message: /** @type {Error} */ (error).message } };
  }
}

/** @param {string} fragment */
export const openAddress = (fragment) => openWhenReady(linked(fragment), "the link");

when(
  () => model.isOpen() && [model.doc, model.doc.changed],
  () => {
    const { link, changed, kind } = model.doc;
    const fragment = (!changed && link) || "";
    // Once the shared maze is changed or replaced, a reload must bring back the work and not the link.
    if (fragment !== location.hash) history.replaceState(null, "", location.href.split("#")[0] + fragment);
    if (!link && kind === "maze") own = model.doc;
  },
);

addEventListener(
  "popstate",
  guarded(() => !location.hash && model.doc.link && (own ? openWhenReady(own) : openUsual())),
);
