// The picture behind a maze.
import * as model from "../document.js";
import { $ } from "../dom.js";
import { decodePicture } from "../images.js";
import { tool } from "../input/tools.js";
import { derived } from "../state.js";

const LARGEST_SIDE = 4000;

// Painting on a picture is blind unless its walls show.
const showsWalls = () => $("show-walls").checked || (Boolean(model.doc.picture?.terrain) && tool() === "wall");

const decoded = derived(
  () => model.doc.picture && (showsWalls() || model.doc.picture.terrain) && [model.doc.picture.file],
  async () => {
    const image = await decodePicture(/** @type {Picture} */ (model.doc.picture).file);
    const shrink = image ? LARGEST_SIDE / Math.max(image.width, image.height) : 1;
    if (!image || shrink >= 1) return image;
    const [resizeWidth, resizeHeight] = [Math.ceil(image.width * shrink), Math.ceil(image.height * shrink)];
    return createImageBitmap(image, { resizeWidth, resizeHeight, resizeQuality: "high" }).finally(() => image.close());
  },
);

/** @returns {Pick<Scene, "backdrop" | "bounds" | "showsWalls">} */
export function backdrop() {
  const [image, { picture }] = [decoded().value, model.doc];
  return image && picture ? { backdrop: image, bounds: picture.bounds, showsWalls: showsWalls() } : {};
}
