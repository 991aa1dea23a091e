// What the dialog's fields say, as the arguments of `exporting.book`. All is remembered, the seed and pictures included.
import { choose, isOn, setting } from "../../core/storage/settings.js";
import { fromBase64 } from "../../shared/base64.js";
import { decodePicture } from "../../shared/images.js";
import { pixelsOf, shrunk, wordOutline } from "../../shared/outlines.js";
import { SHAPES } from "../../shared/thumbnails.js";

const HEARTS_AND_STARS = ["none", "heart", "none", "star", "circle"];
const MORE_OUTLINES = ["none", "tree", "fish", "none", "moon", "house", "none", "flower", "diamond"];
const PICTURE_SIDE = 400; // Enough for print at the size of an end's picture, and small enough to remember.

/** @typedef {{name: string, url: string}} Kept A picture, as a data URL. */

/** @param {string} id @returns {Kept[]} */
export const picturesIn = (id) => JSON.parse(setting(id) || "[]");

/** Our policy allows no data URL as a picture. @param {string} url */
export const blobOf = (url) => new Blob([fromBase64(url.split(",")[1])], { type: "image/png" });

/** @param {string} id @param {File[]} files */
export async function keepPictures(id, files) {
  const kept = files.map(async (file) => {
    const image = await decodePicture(file);
    if (!image) throw new Error(`${file.name} is not a picture.`);
    const canvas = shrunk(image, PICTURE_SIDE);
    pixelsOf(canvas); // This refuses where the browser would give back noise.
    return { name: file.name, url: canvas.toDataURL() };
  });
  choose(id, JSON.stringify(await Promise.all(kept)));
}

/** @param {string} id */
const textIn = (id) => setting(`book-${id}`);
/** @param {string} id */
const numberIn = (id) => Number(textIn(id));
/** @param {string} id */
const has = (id) => isOn(`book-${id}`);
/** @param {string} end */
const iconAt = (end) => picturesIn(`book-${end}-picture`)[0]?.url ?? textIn(`${end}-emoji`).trim();

/** @param {string[]} printedWords The names of those that can be changed. */
export const fields = (printedWords) => ({
  seed: numberIn("seed"),
  count: numberIn("count"),
  shapes: Object.keys(SHAPES).filter(has),
  outlines: [...(has("outlines") ? HEARTS_AND_STARS : []), ...(has("more-outlines") ? MORE_OUTLINES : [])],
  silhouettes: picturesIn("book-silhouettes"),
  words: textIn("words").match(/\S.*/g) ?? [],
  size: [numberIn("smallest"), numberIn("largest")],
  difficulty: textIn("difficulty").split(" "),
  per_page: numberIn("per-page"),
  paper: textIn("paper") || textIn("trim").trim().toLowerCase(),
  title: textIn("title"),
  title_page: has("title-page"),
  author: has("title-page") ? textIn("author") : "",
  text: has("title-page") ? textIn("text") : "",
  key: numberIn("key"),
  only: textIn("only") || null,
  name_line: has("name-line"),
  blank_backs: has("blank-backs"),
  show_recipe: has("show-recipe"),
  black: has("black"),
  wall: textIn("wall") ? numberIn("wall") : null,
  start_icon: iconAt("start"),
  finish_icon: iconAt("finish"),
  wording: Object.fromEntries(printedWords.map((name) => [name, textIn(`say-${name}`)])),
});

/** @param {Kept} picture */
async function silhouetteOf({ name, url }) {
  return { name, ...pixelsOf(shrunk(await createImageBitmap(blobOf(url)), PICTURE_SIDE)) };
}

/** @param {ReturnType<typeof fields>} given */
export async function argumentsFrom({ outlines, silhouettes, words, ...rest }) {
  const own = await Promise.all([...silhouettes.map(silhouetteOf), ...words.map(wordOutline)]);
  return { ...rest, outlines: [...outlines, ...own] };
}
