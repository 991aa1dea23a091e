// Small pictures of mazes, to choose from. They are real mazes, drawn as the page draws any.
import { $, el } from "../core/dom.js";
import { python } from "../core/engine.js";
import { prepared } from "../core/opening.js";
import { STATES } from "../core/view/palette.js";
import { snapshot } from "./snapshot.js";

/** @typedef {{label: string, recipe?: object, sign?: string}} Tile A tile with no recipe shows a sign. */

/**
 * What the forms need of each shape before Python has loaded. Narrow cells stand two to the width of a square.
 * @type {Record<string, Tile & {hasRings?: boolean, hasNarrowCells?: boolean}>}
 */
export const SHAPES = {
  square: { label: "Square", recipe: { rows: 5, cols: 5 } },
  round: { label: "Round", recipe: { shape: "round", rows: 3 }, hasRings: true },
  hex: { label: "Hexagons", recipe: { shape: "hex", rows: 4, cols: 4 } },
  triangle: { label: "Triangles", recipe: { shape: "triangle", rows: 4, cols: 7 }, hasNarrowCells: true },
};

/** Without its ends, which would cover a small picture. @param {Maze} given @param {number} side In pixels. @param {Partial<Scene>} [scene] */
export async function pictureOf(given, side, scene = {}) {
  const { maze } = await prepared({ name: "", maze: { ...given, start: null, goals: [] } });
  return snapshot({ ...scene, maze }, side, side / 24);
}

/** A colour shows an outline better than thin walls do. @param {Maze} maze @returns {Partial<Scene>} */
export const shaded = ({ cells }) => ({ shade: new Uint8Array(cells.length).fill(1), shadeAs: STATES.frontier });

/** It fills in when Python has drawn it. The label beside it serves until then. @param {Tile} tile */
export function thumbnail({ recipe, sign = "" }) {
  const holder = el("span", { className: "thumbnail" }, sign);
  holder.setAttribute("aria-hidden", "true");
  if (recipe) {
    python
      .call("making.make", { seed: 1, ...recipe })
      .then(async (maze) => holder.append(await pictureOf(maze, 144, shaded(maze))))
      .catch(console.warn);
  }
  return holder;
}

/** @param {HTMLInputElement} input @param {Tile} tile */
export const labelled = (input, tile) => el("label", {}, input, el("span", {}, thumbnail(tile), tile.label));

/** Fills a fieldset with a radio button for each tile. @param {string} id @param {Record<string, Tile>} tiles The first is the default. */
export function addTiles(id, tiles) {
  for (const [index, [value, tile]] of Object.entries(tiles).entries()) {
    const radio = el("input", { type: "radio", name: id, value, defaultChecked: index === 0 });
    $(id).append(labelled(radio, tile));
  }
}
