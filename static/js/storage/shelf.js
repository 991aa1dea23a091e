// Code that something else has replaced in the editor, latest first. None of it is ever dropped.
import { choose, setting } from "./settings.js";

/** @returns {string[]} */
export function shelved() {
  try {
    return JSON.parse(setting("other-code") ?? "[]").map(String);
  } catch {
    return []; // Damaged storage must not stop the page.
  }
}

/** @param {string[]} texts All that is to be on the shelf, but for blanks and what the editor holds. */
export function shelve(texts) {
  const kept = [...new Set(texts)].filter((text) => text.trim() && text !== setting("code"));
  choose("other-code", JSON.stringify(kept));
}
