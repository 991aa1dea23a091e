// The maze's colours, which the style sheet decides.

/** What a cell can be shaded as. The shades of heat and then of cost follow these. */
export const STATES = { none: 0, frontier: 1, visited: 2, path: 3, rejected: 4, reachable: 5, doubtful: 6 };
const STATE_COLOURS = ["floor", "frontier", "visited", "on-path", "rejected", "reachable", "doubtful", "page"];
const OTHER_COLOURS = "grid wall path stale start goal fault overlay near far quiet text light heavy token".split(" ");
/** The tint of a cell that is no part of the maze. */
export const OUTSIDE = STATE_COLOURS.length - 1;
const [HEAT_SHADES, COST_SHADES] = [64, 16];
const FIRST_COST = STATE_COLOURS.length + HEAT_SHADES;
/** Most mazes keep to costs under 20, so those get most of the shades. */
const COST_SHADE = Uint8Array.from({ length: 256 }, (_, cost) => Math.min(COST_SHADES - 1, 4.2 * Math.log2(cost / 2)));

/** @param {Element} element @returns {Palette} */
export function paletteOf(element) {
  const style = getComputedStyle(element);
  const names = [...STATE_COLOURS, ...OTHER_COLOURS];
  return Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]));
}

/** In device pixels. @param {View} view */
export const wallWidth = ({ scale, ratio }) => Math.max(1, Math.round(Math.min(scale * 0.12, 7 * ratio)));

/** @param {string} colour As #rrggbb. */
export const channels = (colour) => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));

/** @param {number[]} from @param {number[]} to @param {number} share */
export const mix = (from, to, share) => from.map((value, at) => Math.round(value + (to[at] - value) * share));

/** The red, green and blue of each number that `tinter` can give. @param {Palette} palette */
export function tintColours(palette) {
  /** @type {(from: string, to: string, length: number) => number[][]} */
  const scale = (from, to, length) =>
    Array.from({ length }, (_, shade) => mix(channels(from), channels(to), shade / (length - 1)));
  const states = STATE_COLOURS.map((name) => channels(palette[name]));
  const costs = scale(palette.light, palette.heavy, COST_SHADES);
  // Costly ground shows through each state, so that a search can be seen to avoid it.
  const blends = states.slice(1).flatMap((state) => costs.map((cost) => mix(state, cost, 0.45)));
  return [...states, ...scale(palette.near, palette.far, HEAT_SHADES), ...costs, ...blends];
}

/**
 * @param {Scene} scene
 * @returns {((cell: number) => number) | null} A cell's tint, or null when no cell has one.
 */
export function tinter({ maze: { ground }, states, shade, shadeAs = 0, heat }) {
  /** @type {ReturnType<typeof tinter>} */
  let tint = null;
  if (heat) {
    // During playback the heat is uncovered as the search passes.
    tint = (cell) =>
      states && states[cell] <= STATES.frontier ? states[cell] : heat[cell] && STATE_COLOURS.length + (heat[cell] >> 2);
  } else if (states) tint = (cell) => states[cell];
  else if (shade) tint = (cell) => shade[cell] && shadeAs;
  if (!ground) return tint;
  return (cell) => {
    if (!ground[cell]) return OUTSIDE;
    const own = tint ? tint(cell) : 0;
    return ground[cell] === 1 || own > OUTSIDE ? own : FIRST_COST + own * COST_SHADES + COST_SHADE[ground[cell]];
  };
}
