// An SVG drawing as pixels. It is only ever drawn as an image, where it can run and fetch nothing.
import { imageOf, MAX_CANVAS_PIXELS, onCanvas, svgBlob } from "../images.js";

const SIDE = 1000; // A smaller drawing is enlarged to about this, so that thin lines stay solid.
const WINDOWS = [1000, 4000, 16_000, 64_000];
const SIDES = /** @type {const} */ (["width", "height"]);

/** @param {SVGSVGElement} svg */
const drawn = (svg) => imageOf(svgBlob(new XMLSerializer().serializeToString(svg)));

/** How far the ink reaches in a square window, with as much margin after it as before. @param {SVGSVGElement} svg @param {number} side */
async function reachIn(svg, side) {
  const probe = /** @type {SVGSVGElement} */ (svg.cloneNode(true));
  for (const name of SIDES) probe.setAttribute(name, String(side));
  const image = await drawn(probe);
  const data = image && onCanvas(image, SIDE, SIDE).getContext("2d")?.getImageData(0, 0, SIDE, SIDE).data;
  const pixels = new Uint32Array(data?.buffer ?? new ArrayBuffer(0));
  const paper = pixels[pixels.length - 1];
  let [left, top, right, bottom] = [SIDE, SIDE, 0, 0];
  for (let at = 0; at < pixels.length; at++) {
    if (pixels[at] === paper) continue;
    const [x, y] = [at % SIDE, Math.floor(at / SIDE)];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), y + 1];
  }
  const isWhole = right > 0 && Math.max(right, bottom) < 0.9 * SIDE;
  return isWhole ? { width: ((right + left) * side) / SIDE, height: ((bottom + top) * side) / SIDE } : null;
}

/** A drawing with neither a size nor a viewBox fills whatever window it is given. @param {SVGSVGElement} svg */
async function extentOf(svg) {
  if (svg.viewBox.baseVal?.width) return svg.viewBox.baseVal;
  for (const side of WINDOWS) {
    const reach = await reachIn(svg, side);
    if (reach) return reach;
  }
  return { width: SIDE, height: SIDE }; // It is drawn in percentages.
}

/** @param {Blob} file */
export async function rasterise(file) {
  const svg = new DOMParser().parseFromString(await file.text(), "image/svg+xml").documentElement;
  if (!(svg instanceof SVGSVGElement)) return null;
  const unsized = SIDES.filter((side) => !/^[\d.]+[a-z]*$/.test(svg.getAttribute(side) ?? ""));
  const extent = unsized.length ? await extentOf(svg) : null;
  for (const side of unsized) svg.setAttribute(side, String(extent?.[side]));
  const image = await drawn(svg);
  if (!image?.width) return null;
  const { width, height } = image;
  const scale = Math.min(Math.ceil(SIDE / Math.max(width, height)), Math.sqrt(MAX_CANVAS_PIXELS / width / height));
  return createImageBitmap(onCanvas(image, Math.floor(width * scale), Math.floor(height * scale)));
}
