// Small helpers for the page's elements. Strings given to them always stay text.

/**
 * The element with this id, typed as the union of the controls that we use.
 * @param {string} id
 */
export const $ = (id) =>
  /** @type {HTMLInputElement & HTMLDialogElement & Pick<HTMLSelectElement, "add" | "options">} */ (
    document.getElementById(id)
  );

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function el(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {string} id @param {string[]} lines */
export const fillList = (id, lines) => $(id).replaceChildren(...lines.map((line) => el("li", {}, line)));

/**
 * Adds a table's rows to a menu, after the options that it has.
 * @param {string} id
 * @param {Record<string, {label: string}>} table
 */
export function fillMenu(id, table) {
  const present = new Set([...$(id).options].map((option) => option.value));
  for (const [name, { label }] of Object.entries(table)) if (!present.has(name)) $(id).add(new Option(label, name));
}

/** @param {EventTarget | null} target */
export const isTyping = (target) =>
  target instanceof Element && target.matches("textarea, input:not([type]), input[type=number]");

/** @param {number} number */
export const figure = (number) => number.toLocaleString("en");

/** @param {number} number @param {string} noun */
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** @param {Maze} maze @param {number} cell */
export const place = (maze, cell) => `row ${Math.floor(cell / maze.cols)}, column ${cell % maze.cols}`;

/** @param {string} title @param {string} note @param {string} text @param {boolean} wrap */
export function offerToCopy(title, note, text, wrap) {
  $("copy-title").textContent = title;
  $("copy-note").textContent = note;
  const rows = wrap ? 4 : Math.min(40, text.slice(0, 1e5).split("\n").length + 1);
  Object.assign($("copy-text"), { value: text, rows, wrap: wrap ? "soft" : "off" });
  $("copy").textContent = "Copy";
  $("copy").onclick = async () => {
    $("copy-text").select();
    try {
      await navigator.clipboard.writeText(text);
      $("copy").textContent = "Copied";
    } catch {
      $("copy-note").textContent = "The browser did not allow copying. The text is selected: copy it yourself.";
    }
  };
  $("copy-dialog").showModal();
  $("copy").focus();
}
