// Small helpers for the page's elements. Strings given to them always stay text.

/**
 * The element with this id, typed as the union of the controls that we use.
 * @param {string} id
 */
export const $ = (id) =>
  /** @type {HTMLInputElement & HTMLDialogElement & Pick<HTMLSelectElement, "options"> & Pick<HTMLFormElement, "requestSubmit">} */ (
    document.getElementById(id)
  );

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {HTMLCanvasElement} canvas */
export const contextOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** Writes only a change, since a screen reader repeats whatever a live region is given. @param {string} id @param {string} text */
export function setText(id, text) {
  if ($(id).textContent !== text) $(id).textContent = text;
}

/** @param {string} id @param {string[]} lines */
export function fillList(id, lines) {
  if ($(id).textContent !== lines.join("")) $(id).replaceChildren(...lines.map((line) => el("li", {}, line)));
}

/**
 * Makes a menu list the rows of a table that pass a test. Its choice stays, if that is still listed.
 * @template {{label: string}} Row
 * @param {string} id
 * @param {Record<string, Row>} table
 * @param {(row: Row, name: string) => unknown} [isOffered]
 */
export function fillMenu(id, table, isOffered = () => true) {
  const rows = Object.entries(table).filter(([name, row]) => isOffered(row, name));
  const { options, value } = $(id);
  if (String(rows.map(([name]) => name)) === String([...options].map((option) => option.value))) return;
  $(id).replaceChildren(...rows.map(([name, { label }]) => new Option(label, name, false, name === value)));
}

/** @param {Event} event */
export const isTyping = ({ target }) =>
  target instanceof Element && Boolean(target.closest("textarea, input:not([type]), input[type=number], .editor"));

/** @param {number} number */
export const figure = (number) => number.toLocaleString("en", { maximumFractionDigits: 2 });

/** @param {number} number @param {string} noun */
export const count = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;

export const NOT_DOWNLOADED = "Part of the page could not be downloaded. Check your connection, and try again.";

/** @param {string} path From the site's own folder. */
export async function fetchOurs(path) {
  const response = await fetch(new URL(path, new URL("../../../", import.meta.url))).catch(() => null);
  if (!response?.ok) throw new Error(NOT_DOWNLOADED);
  return response;
}
