// The browser's decoding of pictures. What they show is for Python to work out.
import { contextOf, el, figure } from "../core/dom.js";
import { MAX_CELLS } from "../core/limits.js";
import { headOf } from "../core/opening.js";

export const MAX_CANVAS_PIXELS = 16_777_216; // iOS refuses more.
const SVG_SIDE = 1000; // A smaller drawing is enlarged to about this, so that thin lines stay solid.

/** Resolves once the size is known, before the pixels are decoded. @param {Blob} blob @returns {Promise<HTMLImageElement | null>} */
export function imageOf(blob) {
  const src = URL.createObjectURL(blob);
  return new Promise((resolve) => {
    const image = el("img", { src, alt: "", onload: () => resolve(image), onerror: () => resolve(null) });
  }).finally(() => URL.revokeObjectURL(src));
}

/** @param {string} svg */
export const svgBlob = (svg) => new Blob([svg], { type: "image/svg+xml" });

/** @param {CanvasImageSource} image @param {number} width @param {number} height */
export function onCanvas(image, width, height) {
  const canvas = el("canvas", { width, height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  return canvas;
}

export const SCRAMBLED =
  "This browser scrambles what a page reads back from a picture, as Firefox does with resistFingerprinting. " +
  "Allow this site to use canvas data, beside the address";

/** Whether pixels that are read back from a canvas are noise. Brave changes them only by 1, which does no harm. */
export function isCanvasScrambled() {
  const [side, grey] = [4, 128];
  const context = contextOf(el("canvas", { width: side, height: side }));
  context.fillStyle = `rgb(${grey} ${grey} ${grey})`;
  context.fillRect(0, 0, side, side);
  const colours = context.getImageData(0, 0, side, side).data.filter((_, at) => at % 4 !== 3);
  return colours.some((value) => Math.abs(value - grey) > 8);
}

/** A drawing with neither a size nor a viewBox is measured in a frame, where it can run nothing. @param {SVGSVGElement} svg */
function extentOf(svg) {
  if (svg.viewBox.baseVal?.width) return svg.viewBox.baseVal;
  const frame = el("iframe", { className: "unseen" });
  frame.setAttribute("sandbox", "allow-same-origin");
  document.body.append(frame);
  const copy = /** @type {SVGSVGElement} */ (svg.cloneNode(true));
  for (const part of copy.querySelectorAll('[width$="%"]')) part.remove(); // A background has the frame's size.
  frame.contentDocument?.body.append(copy);
  const { x, y, width, height } = copy.getBBox();
  frame.remove();
  if (!width) return { width: SVG_SIDE, height: SVG_SIDE }; // It is drawn in percentages.
  const margin = Math.max(x, y, width / 50); // The box leaves out the thickness of lines.
  return { width: x + width + margin, height: y + height + margin };
}

/** @param {Blob} file */
async function rasterised(file) {
  const svg = new DOMParser().parseFromString(await file.text(), "image/svg+xml").documentElement;
  if (!(svg instanceof SVGSVGElement)) return null;
  const sides = /** @type {const} */ (["width", "height"]);
  const unsized = sides.filter((side) => !/^[\d.]+[a-z]*$/.test(svg.getAttribute(side) ?? ""));
  const extent = unsized.length ? extentOf(svg) : null;
  for (const side of unsized) svg.setAttribute(side, String(extent?.[side]));
  const image = await imageOf(svgBlob(new XMLSerializer().serializeToString(svg)));
  if (!image?.width) return null;
  const { width, height } = image;
  const scale = Math.min(Math.ceil(SVG_SIDE / Math.max(width, height)), Math.sqrt(MAX_CANVAS_PIXELS / width / height));
  return createImageBitmap(onCanvas(image, Math.floor(width * scale), Math.floor(height * scale)));
}

/** Refuses a picture whose pixels would come back as noise. */
export function checkPixelsCanBeRead() {
  if (!isCanvasScrambled()) return;
  throw new Error(`${SCRAMBLED}, and open the picture again. Text, and SVG that was saved here, open without that.`);
}

/**
 * Goes by content, since names mislead. The result is turned as its EXIF data says.
 * @param {Blob} file
 * @returns {Promise<ImageBitmap | null>} Null for a file that does not claim to be a picture, and is not one.
 */
export async function decodePicture(file) {
  let bitmap = null;
  const opening = await headOf(file);
  if (opening.trimStart().startsWith("<") && opening.includes("<svg")) {
    bitmap = await rasterised(file);
  } else {
    const image = await imageOf(file);
    if (image && image.width * image.height > MAX_CELLS) {
      const size = `${figure(image.width)} by ${figure(image.height)} pixels`;
      throw new Error(`${size} is past the limit of ${MAX_CELLS / 1e6} million. Shrink or crop the picture.`);
    }
    if (image) bitmap = await createImageBitmap(file).catch(() => null);
  }
  if (!bitmap && file.type.startsWith("image/")) {
    throw new Error("This browser cannot decode the picture. Save it again as PNG or JPEG.");
  }
  return bitmap;
}
