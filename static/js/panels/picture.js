// The picture behind a maze, and the controls that correct how it was read.
import * as model from "../document.js";
import { $ } from "../dom.js";
import { decodePicture } from "../images.js";
import { tool } from "../input/tools.js";
import { guarded } from "../messages.js";
import { openWhenReady, readFile } from "../opening.js";
import { layers, redraw } from "../view/stage.js";

const LARGEST_BACKDROP_SIDE = 4000;

/** @type {{file: Blob, image: Promise<ImageBitmap | null>} | undefined} */
let decoded;

/** @param {Blob} file */
async function backdropOf(file) {
  const image = await decodePicture(file);
  const shrink = image ? LARGEST_BACKDROP_SIDE / Math.max(image.width, image.height) : 1;
  if (!image || shrink >= 1) return image;
  const [resizeWidth, resizeHeight] = [Math.ceil(image.width * shrink), Math.ceil(image.height * shrink)];
  return createImageBitmap(image, { resizeWidth, resizeHeight, resizeQuality: "high" }).finally(() => image.close());
}

const showBackdrop = guarded(async () => {
  const { picture } = model.doc;
  const walls = $("show-walls").checked;
  layers.backdrop = undefined;
  redraw();
  if (!picture || !(walls || picture.terrain)) return;
  if (decoded?.file !== picture.file) decoded = { file: picture.file, image: backdropOf(picture.file) };
  const image = await decoded.image;
  if (!image || picture !== model.doc.picture) return;
  layers.backdrop = { image, bounds: picture.bounds, walls: $("show-walls").checked };
  redraw();
});

function showControls() {
  const { picture } = model.doc;
  $("picture").hidden = !picture;
  document.body.classList.toggle("on-pixels", Boolean(picture?.terrain));
  if (picture) {
    $("invert").checked = picture.invert;
    $("on-pixels").checked = Boolean(picture.terrain);
    $("threshold").value = String(picture.threshold);
  } else {
    $("show-walls").checked = false;
    decoded = undefined;
  }
  showBackdrop();
}

/** @param {{invert?: boolean, threshold?: number, findGrid?: boolean}} change */
async function readAgain(change) {
  const { name, picture, maze: old } = model.doc;
  if (!picture) return;
  const { invert, findGrid } = picture;
  const next = await readFile(new File([picture.file], name, { type: picture.file.type }), {
    invert,
    findGrid,
    ...change,
  });
  const { maze } = next;
  // The user's own ends are worth more than a fresh guess, wherever the cells still line up.
  if (
    maze.rows === old.rows &&
    maze.cols === old.cols &&
    old.start !== null &&
    old.goals.length &&
    !("invert" in change)
  ) {
    Object.assign(maze, { start: old.start, goals: old.goals });
    if (maze.style === "blocks") for (const end of [old.start, ...old.goals]) maze.cells[end] = 0;
  }
  $("show-walls").checked = true;
  return next;
}

/** @param {string} id @param {() => Parameters<typeof readAgain>[0]} change */
function correctsWith(id, change) {
  $(id).onchange = guarded(() =>
    openWhenReady(readAgain(change()).then((next) => next ?? model.doc)).finally(showControls),
  );
}
correctsWith("invert", () => ({ invert: $("invert").checked }));
correctsWith("on-pixels", () => ({ findGrid: !$("on-pixels").checked }));
correctsWith("threshold", () => ({ threshold: $("threshold").valueAsNumber }));

$("show-walls").onchange = showBackdrop;
// Painting on a picture is blind unless its walls show.
$("tools").addEventListener("change", () => {
  if (tool() !== "wall" || !model.doc.picture?.terrain) return;
  $("show-walls").checked = true;
  showBackdrop();
});
model.on("open", showControls);
