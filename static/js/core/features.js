// Loads a feature when it is first needed. The core knows a feature only by its row, and by what its script exports.
import { $, el, fetchOurs, NOT_DOWNLOADED } from "./dom.js";
import { guarded, notify, set, show, when } from "./state.js";

/** @type {Record<string, FeatureRow>} */
export const rows = {};
/** @type {Partial<Features> & Record<string, Feature | undefined>} */
export const loaded = {};
/** @type {Record<string, Promise<Element[]>>} */
const markup = {};

/** @param {string} name */
export const hasFeature = (name) => name in rows;

/** @param {string} href */
const addStyle = (href) =>
  new Promise((onload, reject) => {
    const onerror = () => reject(new Error(NOT_DOWNLOADED));
    document.head.append(el("link", { rel: "stylesheet", href, onload, onerror }));
  });

/** The parts wait out of sight, where the script finds them, so that no control shows before it works. @param {string} name */
async function fetchMarkup(name) {
  const folder = new URL(`../features/${name}/`, import.meta.url).href;
  document.head.append(el("link", { rel: "modulepreload", href: `${folder}index.js` }));
  const { content } = el("template", { innerHTML: await (await fetchOurs(`${folder}markup.html`)).text() });
  await Promise.all([...content.querySelectorAll("link")].map((link) => addStyle(folder + link.getAttribute("href"))));
  const parts = [...content.querySelectorAll("[data-into], [data-before]")];
  $("waiting").append(...parts);
  return parts;
}

/** @param {Element} part */
function place(part) {
  const [parent, follower] = [part.getAttribute("data-into"), part.getAttribute("data-before")];
  if (parent) document.querySelector(parent)?.append(part);
  if (follower) document.querySelector(follower)?.before(part);
}

/**
 * Gives a feature's script. One feature reaches another only through this, after asking `hasFeature`.
 * @template {string} Name
 * @param {Name} name
 * @returns {Promise<Name extends keyof Features ? Features[Name] : Feature>}
 */
export async function load(name) {
  markup[name] ??= fetchMarkup(name);
  const parts = await markup[name].catch((error) => {
    delete markup[name]; // So that the next press tries again.
    throw error;
  });
  const feature = await import(`../features/${name}/index.js`);
  if (!loaded[name]) {
    parts.forEach(place);
    Object.assign(loaded, { [name]: feature });
    notify();
  }
  return feature;
}

/** A button may belong in another feature's markup, and then comes with it. @param {string} name @param {FeatureButton} button */
function addButton(name, { id, label, into, isPrimary, isEnabled = () => true, name: spokenName }) {
  const onclick = guarded(async () => {
    set({ trouble: null });
    await (await load(name)).actions?.[id]();
  });
  const button = el("button", { id, type: "button", className: isPrimary ? "primary" : "", onclick }, label);
  if (spokenName) button.setAttribute("aria-label", spokenName);
  show(() => {
    if (!button.isConnected) document.querySelector(into)?.append(button);
    button.disabled = !isEnabled();
  });
}

/** @param {Record<string, FeatureRow>} table */
export function addFeatures(table) {
  Object.assign(rows, table);
  for (const [name, { buttons = [], isWanted }] of Object.entries(table)) {
    for (const button of buttons) addButton(name, button);
    if (isWanted)
      when(
        () => Boolean(isWanted()) && [],
        () => load(name),
      );
  }
}
