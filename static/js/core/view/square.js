// The board of a square maze, where a cell is one unit wide.
import { drawFar } from "./far.js";
import { drawNear } from "./near.js";

const MOST_CELLS_AS_SHAPES = 24_000;
const LONGEST_STROKED_PATH = 12_000;
const [RIGHT_WALL, BOTTOM_WALL] = [1, 2];

/** @implements {Board} */
export class SquareBoard {
  words = ["row", "column"];
  room = 0.5;

  /** @param {Maze} maze */
  constructor({ rows, cols }) {
    this.rows = rows;
    this.cols = cols;
    this.extent = { x: 0, y: 0, width: cols, height: rows };
    this.rulers = { x: { first: 0.5, pitch: 1, count: cols }, y: { first: 0.5, pitch: 1, count: rows } };
  }

  /** @param {number} cell */
  position(cell) {
    return [Math.floor(cell / this.cols), cell % this.cols];
  }

  /** @param {number} cell */
  centre(cell) {
    return { x: (cell % this.cols) + 0.5, y: Math.floor(cell / this.cols) + 0.5 };
  }

  /** @param {Point} point */
  cellAt({ x, y }) {
    return y >= 0 && y < this.rows && x >= 0 && x < this.cols ? Math.floor(y) * this.cols + Math.floor(x) : null;
  }

  /** @param {number} cell @returns {Side[]} */
  sides(cell) {
    const [y, x] = this.position(cell);
    const corners = [
      { x, y },
      { x: x + 1, y },
      { x: x + 1, y: y + 1 },
      { x, y: y + 1 },
    ];
    const around = [
      { x, y: y - 1 },
      { x: x + 1, y },
      { x, y: y + 1 },
      { x: x - 1, y },
    ];
    return around.map((point, at) => {
      const beyond = this.cellAt(point);
      const [owner, bit] = [Math.min(cell, beyond ?? cell), at % 2 ? RIGHT_WALL : BOTTOM_WALL];
      return { from: corners[at], until: corners[(at + 1) % 4], beyond, owner, bit };
    });
  }

  /** @param {Spot} spot */
  outline([a, b]) {
    const [path, { x, y }, other] = [new Path2D(), this.centre(a), this.centre(b)];
    if (a === b) path.roundRect(x - 0.42, y - 0.42, 0.84, 0.84, 0.1);
    else if (x === other.x) path.rect(x - 0.46, (y + other.y) / 2, 0.92, 0);
    else path.rect((x + other.x) / 2, y - 0.46, 0, 0.92);
    return path;
  }

  /** The cells in sight, with one to spare on each side. @param {View} view @returns {Box} */
  #visible({ x, y, scale, width, height }) {
    const [left, top] = [Math.max(0, Math.floor(-x / scale) - 1), Math.max(0, Math.floor(-y / scale) - 1)];
    const right = Math.min(this.cols, Math.ceil((width - x) / scale) + 1);
    const bottom = Math.min(this.rows, Math.ceil((height - y) / scale) + 1);
    return { x: left, y: top, width: right - left, height: bottom - top };
  }

  /** @param {View} view */
  *cellsIn(view) {
    const { x, y, width, height } = this.#visible(view);
    for (let row = y; row < y + height; row++) for (let col = x; col < x + width; col++) yield row * this.cols + col;
  }

  /** @type {Board["draw"]} */
  draw(context, view, scene, palette, pathColour) {
    const [visible, { path = [] }] = [this.#visible(view), scene];
    const isNear = view.scale >= 3 && visible.width * visible.height <= MOST_CELLS_AS_SHAPES;
    const isPainted = !isNear && path.length > LONGEST_STROKED_PATH;
    if (isNear) drawNear(context, view, scene, palette, visible);
    else drawFar(context, view, scene, palette, isPainted ? path : [], pathColour);
    return isPainted;
  }

  /** One line through the visible cells, with a point only where it bends. @type {Board["route"]} */
  route(path, view) {
    const [line, { x, y, width, height }, { cols }] = [new Path2D(), this.#visible(view), this];
    let wasInside = false;
    for (let at = 0; at < path.length; at++) {
      const cell = path[at];
      const inside = cell >= y * cols && cell < (y + height) * cols && cell % cols >= x && cell % cols < x + width;
      if (inside !== wasInside || (inside && path[at + 1] - cell !== cell - path[at - 1])) {
        const centre = this.centre(cell);
        line[wasInside ? "lineTo" : "moveTo"](centre.x, centre.y);
      }
      wasInside = inside;
    }
    return line;
  }
}
