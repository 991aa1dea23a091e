// The browser's decoding of pictures. What they show is for Python to work out.
import { el, figure } from "./dom.js";
import { MAX_CELLS } from "./limits.js";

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

/** @param {Blob} file */
async function rasterise(file) {
  const svg = new DOMParser().parseFromString(await file.text(), "image/svg+xml").documentElement;
  if (!(svg instanceof SVGSVGElement)) return null;
  // With only a viewBox, a drawing has no size of its own, and Firefox draws nothing.
  const box = svg.viewBox.baseVal;
  for (const side of /** @type {const} */ (["width", "height"])) {
    if (box?.[side] && !/^[\d.]+[a-z]*$/.test(svg.getAttribute(side) ?? "")) svg.setAttribute(side, String(box[side]));
  }
  const image = await imageOf(svgBlob(new XMLSerializer().serializeToString(svg)));
  if (!image?.width) return null;
  const { width, height } = image;
  const scale = Math.min(Math.ceil(SVG_SIDE / Math.max(width, height)), Math.sqrt(MAX_CANVAS_PIXELS / width / height));
  return createImageBitmap(onCanvas(image, Math.floor(width * scale), Math.floor(height * scale)));
}

/**
 * Goes by content, since names mislead. The result is turned as its EXIF data says.
 * @param {Blob} file
 * @returns {Promise<ImageBitmap | null>} Null for a file that does not claim to be a picture, and is not one.
 */
export async function decodePicture(file) {
  let bitmap = null;
  const opening = await file
    .slice(0, 4096)
    .text()
    .catch(() => "");
  if (opening.trimStart().startsWith("<") && opening.includes("<svg")) bitmap = await rasterise(file);
  else {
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
