// What part of the maze is in sight. Lengths here are CSS pixels; a point in the maze is measured in cells.
const MARGIN = 28; // Room for the rulers.
const LARGEST_FITTED_CELL = 110;
const LARGEST_CELL = 200;

export class Camera {
  x = 0;
  y = 0;
  scale = 1;
  width = 0;
  height = 0;
  /** @type {Box} */
  bounds = { x: 0, y: 0, width: 1, height: 1 };
  /** Until the user zooms or pans, the maze stays fitted when the canvas changes size. */
  fitted = true;

  get #fittingScale() {
    const margin = this.width < 500 ? 0.65 * MARGIN : MARGIN;
    const across = Math.max(1, this.width - 2 * margin) / this.bounds.width;
    return Math.min(LARGEST_FITTED_CELL, across, Math.max(1, this.height - 2 * margin) / this.bounds.height);
  }

  fit() {
    const { x, y, width, height } = this.bounds;
    this.scale = this.#fittingScale;
    this.x = this.width / 2 - (x + width / 2) * this.scale;
    this.y = this.height / 2 - (y + height / 2) * this.scale;
    this.fitted = true;
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    this.x += (width - this.width) / 2;
    this.y += (height - this.height) / 2;
    Object.assign(this, { width, height });
    if (this.fitted) this.fit();
  }

  /** Moves the maze, but never wholly out of sight. @param {number} right @param {number} down */
  pan(right, down) {
    /** @type {(at: number, start: number, length: number, room: number) => number} */
    const limit = (at, start, length, room) =>
      Math.min(room - 2 * MARGIN - start * this.scale, Math.max(2 * MARGIN - (start + length) * this.scale, at));
    this.x = limit(this.x + right, this.bounds.x, this.bounds.width, this.width);
    this.y = limit(this.y + down, this.bounds.y, this.bounds.height, this.height);
    this.fitted = false;
  }

  /** @param {number} factor @param {Point} [still] The point on the canvas that stays where it is. */
  zoom(factor, still = { x: this.width / 2, y: this.height / 2 }) {
    const point = this.toMaze(still);
    this.scale = Math.min(LARGEST_CELL, Math.max(this.#fittingScale / 2, this.scale * factor));
    this.pan(still.x - point.x * this.scale - this.x, still.y - point.y * this.scale - this.y);
  }

  /** Pans just enough to keep a point in sight. @param {Point} point @param {number} [spare] Pixels to keep round it. */
  reveal({ x, y }, spare = this.scale / 2) {
    /** @type {(at: number, room: number) => number} */
    const shortfall = (at, room) => Math.max(0, spare - at) + Math.min(0, room - spare - at);
    const [right, down] = [
      shortfall(this.x + x * this.scale, this.width),
      shortfall(this.y + y * this.scale, this.height),
    ];
    if (!this.fitted && (right || down)) this.pan(right, down);
  }

  /** @param {Point} point @returns {Point} */
  toMaze({ x, y }) {
    return { x: (x - this.x) / this.scale, y: (y - this.y) / this.scale };
  }

  /** @param {number} ratio Device pixels to a CSS pixel. @returns {View} */
  view(ratio) {
    const [width, height] = [Math.round(this.width * ratio), Math.round(this.height * ratio)];
    return { x: this.x * ratio, y: this.y * ratio, scale: this.scale * ratio, width, height, ratio };
  }
}
