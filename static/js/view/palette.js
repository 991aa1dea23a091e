// The maze's colours, which the style sheet decides.

/** What a cell can be shaded as. Heat shades follow these. */
export const STATES = { none: 0, frontier: 1, visited: 2, path: 3, rejected: 4, reachable: 5 };
const STATE_COLOURS = ["floor", "frontier", "visited", "on-path", "rejected", "reachable"];
const OTHER_COLOURS = ["grid", "wall", "path", "stale", "start", "goal", "fault", "overlay", "near", "far", "quiet"];
const HEAT_SHADES = 64;

/** @param {Element} element @returns {Palette} */
export function paletteOf(element) {
  const style = getComputedStyle(element);
  const names = [...STATE_COLOURS, ...OTHER_COLOURS];
  return Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]));
}

/** @param {string} colour As #rrggbb. */
export const channels = (colour) => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));

/** @param {number[]} from @param {number[]} to @param {number} share */
export const mix = (from, to, share) => from.map((value, at) => Math.round(value + (to[at] - value) * share));

/** The red, green and blue of each number that `tinter` can give. @param {Palette} palette */
export function tintColours(palette) {
  const [near, far] = [channels(palette.near), channels(palette.far)];
  const heat = Array.from({ length: HEAT_SHADES }, (_, shade) => mix(near, far, shade / (HEAT_SHADES - 1)));
  return [...STATE_COLOURS.map((name) => channels(palette[name])), ...heat];
}

/**
 * @param {Scene} scene
 * @returns {((cell: number) => number) | null} A cell's tint, or null when no cell has one.
 */
export function tinter({ states, shade, heat }) {
  if (heat) {
    // During playback the heat is uncovered as the search passes.
    return (cell) =>
      states && states[cell] <= STATES.frontier ? states[cell] : heat[cell] && STATE_COLOURS.length + (heat[cell] >> 2);
  }
  if (states) return (cell) => states[cell];
  return shade ? (cell) => shade.mask[cell] && shade.state : null;
}
