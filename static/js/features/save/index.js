// Saving the maze as a file. Download is offered only once it is known to work.
import * as model from "../../core/document.js";
import { $, fillList } from "../../core/dom.js";
import { catalogue, python } from "../../core/engine.js";
import { load } from "../../core/features.js";
import { shows } from "../../core/mode.js";
import { choiceOf } from "../../core/solver.js";
import { answer, isSolvable, solveDoc } from "../../core/solving.js";
import { derived, guarded, notify, show, state } from "../../core/state.js";
import { bytesIn } from "../../core/storage/records.js";
import { choose, isOn, offer, setting } from "../../core/storage/settings.js";
import { download } from "../../shared/files.js";
import { imageOf, isCanvasScrambled, MAX_CANVAS_PIXELS, onCanvas, SCRAMBLED, svgBlob } from "../../shared/images.js";

const MAX_CANVAS_SIDE = 32_767;
const AS_IT_CAME = { like: { label: "As it came" } };
const EXTENSION = /\.[a-z]\w{0,4}$/i; // The end of "Level 1.5" is none.
const PICTURES = {
  photo: { label: "The original picture", extension: ".png" },
  "photo-png": { label: "The original picture, as a PNG", extension: ".png" },
  png: { label: "PNG picture", extension: ".png" },
  svg: { label: "SVG picture", extension: ".svg" },
};

/** @param {HTMLCanvasElement} canvas @returns {Promise<Blob>} */
const encoded = (canvas, type = "image/png") =>
  new Promise((resolve, reject) =>
    canvas.toBlob(
      (blob) => (blob ? resolve(blob) : reject(new Error("The browser could not make the PNG. Save as SVG."))),
      type,
    ),
  );

function canShowSolution() {
  const { isGridless, picture } = model.doc;
  const hasRoute = isGridless ? picture?.route.length : isSolvable() && answer().value?.solved !== false;
  return Boolean(hasRoute) && setting("save-format") in PICTURES;
}

const hasSolution = () => isOn("save-path") && canShowSolution();

const hasThinWalls = () => ["svg", "png"].includes(setting("save-format")) && model.doc.maze.style === "walls";
const wall = () => (hasThinWalls() && setting("save-wall") ? Number(setting("save-wall")) : null);

/** It also refuses a thickness or a width that will not do. @param {AbortSignal} [signal] @returns {Promise<number[]>} */
function pngSize(signal) {
  const width = setting("save-format") === "png" && setting("save-width") ? Number(setting("save-width")) : null;
  return python.call("exporting.print_size", { maze: model.doc.maze, wall: wall(), width }, signal);
}

/** What Python needs to write the maze as text. @param {string} format */
async function textOrder(format) {
  const { maze, source } = model.doc;
  return format === "like" && source
    ? { maze, like: await bytesIn(source.file), options: source.options }
    : { maze, format };
}

/** @param {string} format @returns {Promise<Blob>} */
async function contentAs(format) {
  const { maze, picture } = model.doc;
  if (!(format in PICTURES)) return new Blob([await python.call("files.write", await textOrder(format))]);
  const path =
    hasSolution() && isSolvable() ? (answer().value ?? (await solveDoc(model.doc, choiceOf()))).path : undefined;
  if (format.startsWith("photo")) {
    const canvas = await (await load("photo")).toSave(hasSolution(), path);
    return encoded(canvas, format === "photo" && picture?.file.type === "image/jpeg" ? "image/jpeg" : undefined);
  }
  const svg = svgBlob(await python.call("exporting.svg", { maze, path: path && Uint32Array.from(path), wall: wall() }));
  if (format === "svg") return svg;
  const [image, [width, height]] = await Promise.all([imageOf(svg), pngSize()]);
  if (!image) throw new Error("The browser could not draw the picture. Save as SVG.");
  const png = await bytesIn(await encoded(onCanvas(image, width, height)));
  return new Blob([await python.call("exporting.stamp", { maze, png })], { type: "image/png" });
}

const outlook = derived(
  () => $("save-dialog").open && [setting("save-format"), wall(), setting("save-width"), model.revision],
  async (signal) => {
    const format = setting("save-format");
    if (!(format in PICTURES)) return python.call("files.check_save", await textOrder(format), signal);
    if (format !== "svg" && isCanvasScrambled())
      return { refusal: `${SCRAMBLED}${model.doc.isGridless ? "" : ", or save the maze as SVG"}.` };
    if (format === "photo") return {};
    const [width, height] = await pngSize(signal);
    if (format === "svg") return {};
    const isTooLarge = width * height > MAX_CANVAS_PIXELS || Math.max(width, height) > MAX_CANVAS_SIDE;
    return isTooLarge ? { refusal: "This maze needs a larger PNG than browsers can make. Save it as SVG." } : {};
  },
);

show(() => {
  const { value, error } = outlook();
  const refusal = error?.message ?? value?.refusal;
  fillList("losses", refusal ? [refusal] : (value?.losses ?? []));
  $("download").disabled = !value || Boolean(refusal);
  $("save-path-field").hidden = !canShowSolution();
  $("save-wall-field").hidden = !hasThinWalls();
  $("save-width-field").hidden = setting("save-format") !== "png";
});

async function showSave() {
  const { formats } = await catalogue;
  const { maze, picture, source, isGridless } = model.doc;
  /** @type {Record<string, unknown>} */
  const offered = {
    photo: picture,
    "photo-png": picture?.file.type === "image/jpeg",
    like: source && source.writable !== false,
  };
  offer("save-format", { ...AS_IT_CAME, ...formats, ...PICTURES }, (_, name) =>
    name in offered ? offered[name] : !isGridless && (name in PICTURES || formats[name].writable),
  );
  choose("save-format", shows("photo") ? "photo" : await python.call("files.usual_format", { maze }));
  choose("save-path", String(isOn("show-path") && state.tab !== "play"));
  $("save-dialog").showModal();
}

export const actions = { save: showSave };

$("save-dialog").onclose = notify;
$("download").onclick = guarded(async () => {
  const format = setting("save-format");
  const { extension } = { ...(await catalogue).formats, ...PICTURES }[format] ?? {
    extension: model.doc.name.match(EXTENSION)?.[0] ?? ".txt",
  };
  const name = model.doc.name.replace(EXTENSION, "") + (hasSolution() ? " solution" : "");
  const content = await contentAs(format);
  download(content, name + (content.type === "image/jpeg" ? ".jpg" : extension));
});
