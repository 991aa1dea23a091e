// The board of any shape but the square. It knows no geometry: Python sends each cell's centre and kind, and for
// each kind its sides. py/mazesolver/shapes/mesh.py describes the mesh.
import { contextOf, el } from "../../core/dom.js";
import { dot, paintBitmap, pixel } from "../../core/view/bitmap.js";
import { channels, mix, OUTSIDE, tintColours, tinter, wallWidth } from "../../core/view/palette.js";

const MOST_CELLS_AS_SHAPES = 4000;
const SMALLEST_DRAWN_CELL = 2.5;

const probe = contextOf(el("canvas"));

/** @implements {Board} */
export class MeshBoard {
  /** @param {Mesh} mesh */
  constructor(mesh) {
    this.mesh = mesh;
    this.size = mesh.size;
    this.words = mesh.axes;
    this.extent = { x: 0, y: 0, width: mesh.extent[0], height: mesh.extent[1] };
    this.cos = mesh.rotation?.map(Math.cos);
    this.sin = mesh.rotation?.map(Math.sin);
    const [last, centre] = [this.size - 1, this.centre(this.size - 1)];
    const gaps = this.sides(last).map(({ from, until }) =>
      Math.hypot((from.x + until.x) / 2 - centre.x, (from.y + until.y) / 2 - centre.y),
    );
    this.room = Math.min(0.5, Math.max(0.4, Math.min(...gaps)));
    /** @type {(from: number, to: number, count: number) => Ruler} */
    const ruler = (from, to, count) => ({ first: from, pitch: count > 1 ? (to - from) / (count - 1) : 1, count });
    const { x, y, rows, cols } = mesh;
    this.rulers = mesh.rotation
      ? {}
      : { x: ruler(x[0], x[cols - 1], cols), y: ruler(y[0], y[mesh.row_starts[rows - 1]], rows) };
  }

  /** @param {number} cell */
  position(cell) {
    const row = this.mesh.row_starts.findLastIndex((first) => first <= cell);
    return [row, cell - this.mesh.row_starts[row]];
  }

  /** @param {number} cell */
  centre(cell) {
    return { x: this.mesh.x[cell], y: this.mesh.y[cell] };
  }

  /** The numbers of a cell's sides in the mesh's table, from the first to just past the last. @param {number} cell */
  #range(cell) {
    const { kind, kinds } = this.mesh;
    return [kinds.first_side[kind[cell]], kinds.first_side[kind[cell] + 1]];
  }

  /** One of the table's points, placed on a cell. @param {number} cell @param {Float32Array} points @param {number} side */
  #place(cell, points, side) {
    const [x, y, cos, sin] = [points[2 * side], points[2 * side + 1], this.cos?.[cell] ?? 1, this.sin?.[cell] ?? 0];
    return { x: this.mesh.x[cell] + x * cos - y * sin, y: this.mesh.y[cell] + x * sin + y * cos };
  }

  /** @param {number} cell */
  sides(cell) {
    const [[first, end], { corner, radius, step, owner, bit, gate }] = [this.#range(cell), this.mesh.sides];
    const sides = [];
    for (let side = first; side < end; side++) {
      const [from, until] = [
        this.#place(cell, corner, side),
        this.#place(cell, corner, side + 1 < end ? side + 1 : first),
      ];
      const beyond = step[side] ? cell + step[side] : null;
      sides.push({
        from,
        until,
        beyond,
        owner: cell + owner[side],
        bit: bit[side],
        radius: radius[side],
        gate: this.#place(cell, gate, side),
      });
    }
    return sides;
  }

  /** Extends a line straight or, given a radius, the short way round the middle. @param {Path2D} line @param {Point} from @param {Point} to @param {number} radius */
  #extend(line, from, to, radius) {
    if (!radius) return line.lineTo(to.x, to.y);
    const [x, y] = this.mesh.middle;
    const start = Math.atan2(from.y - y, from.x - x);
    const turn = Math.atan2(
      (from.x - x) * (to.y - y) - (from.y - y) * (to.x - x),
      (from.x - x) * (to.x - x) + (from.y - y) * (to.y - y),
    );
    line.arc(x, y, Math.abs(radius), start, start + turn, turn < 0);
  }

  /** @param {Path2D} line @param {ReturnType<MeshBoard["sides"]>} sides Each begins where the last ends. */
  #trace(line, sides) {
    line.moveTo(sides[0].from.x, sides[0].from.y);
    for (const { from, until, radius } of sides) this.#extend(line, from, until, radius);
    return line;
  }

  /** @param {Spot} spot */
  outline([a, b]) {
    return this.#trace(
      new Path2D(),
      this.sides(a).filter(({ beyond }) => a === b || beyond === b),
    );
  }

  /** The cells in each band of the board, from the top. A band is as tall as a cell reaches. @type {number[][]} */
  #bands = [];

  /** @param {Box} box */
  #cellsNear({ x: left, y: top, width, height }) {
    const { x, y, reach } = this.mesh;
    if (!this.#bands.length) {
      this.#bands = Array.from({ length: this.extent.height / reach + 1 }, () => []);
      for (let cell = 0; cell < this.size; cell++) this.#bands[Math.floor(y[cell] / reach)].push(cell);
    }
    const found = [];
    const [first, end] = [top / reach - 1, (top + height) / reach + 2].map((band) => Math.max(0, band));
    for (const band of this.#bands.slice(first, end)) {
      for (const cell of band) if (x[cell] > left - reach && x[cell] < left + width + reach) found.push(cell);
    }
    return found;
  }

  /** @param {Point} point */
  cellAt({ x, y }) {
    /** Rounding may leave a point on a wall inside neither of its cells. @param {Path2D} line */
    const holds = (line) => probe.isPointInPath(line, x, y) || probe.isPointInPath(line, x + 0.01, y + 0.004);
    return this.#cellsNear({ x, y, width: 0, height: 0 }).find((cell) => holds(this.outline([cell, cell]))) ?? null;
  }

  /** @param {View} view */
  cellsIn({ x, y, scale, width, height }) {
    return this.#cellsNear({ x: -x / scale, y: -y / scale, width: width / scale, height: height / scale });
  }

  /** @type {Board["route"]} */
  route(path, view) {
    const [line, { x, y, reach }] = [new Path2D(), this.mesh];
    const [left, top, spare] = [-view.x / view.scale, -view.y / view.scale, 3 * reach];
    const [right, bottom] = [left + view.width / view.scale, top + view.height / view.scale];
    let isJoined = false;
    /** @type {(cell: number, other: number | undefined) => Point} */
    const gate = (cell, other) => this.sides(cell).find(({ beyond }) => beyond === other)?.gate ?? this.centre(cell);
    for (let at = 0; at < path.length; at++) {
      const [cell, track] = [path[at], this.mesh.kinds.track[this.mesh.kind[path[at]]]];
      const wasJoined = isJoined;
      isJoined = x[cell] > left - spare && x[cell] < right + spare && y[cell] > top - spare && y[cell] < bottom + spare;
      if (!isJoined) continue;
      const [entry, exit] = track ? [gate(cell, path[at - 1]), gate(cell, path[at + 1])] : [this.centre(cell)];
      line[wasJoined ? "lineTo" : "moveTo"](entry.x, entry.y);
      if (exit) this.#extend(line, entry, exit, track);
    }
    return line;
  }

  /** @type {Board["draw"]} */
  draw(context, view, scene, palette, pathColour) {
    const visible = this.cellsIn(view);
    const isFar = visible.length > MOST_CELLS_AS_SHAPES;
    if (isFar)
      paintBitmap(context, view, this.extent, (bitmap) => this.#paintFar(bitmap, scene, palette, pathColour, visible));
    else this.#drawNear(context, view, scene, palette, visible);
    return isFar;
  }

  /** @param {CanvasRenderingContext2D} context @param {View} view @param {Scene} scene @param {Palette} palette @param {number[]} visible */
  #drawNear(context, view, scene, palette, visible) {
    const [{ cells, ground }, tint, colours] = [scene.maze, tinter(scene), tintColours(palette)];
    const [walls, grid] = [new Path2D(), new Path2D()];
    /** @type {Map<number, Path2D>} */
    const floors = new Map();
    for (const cell of visible) {
      const [shade, sides] = [tint?.(cell) ?? 0, this.sides(cell)];
      floors.set(shade, this.#trace(floors.get(shade) ?? new Path2D(), sides));
      for (const side of sides) {
        const isEdge = shade !== OUTSIDE && (side.beyond === null || ground?.[side.beyond] === 0);
        if (!isEdge && (side.beyond ?? cell) <= cell) continue;
        if (isEdge || (shade !== OUTSIDE && cells[side.owner] & side.bit)) this.#trace(walls, [side]);
        else if (view.scale >= 12 * view.ratio) this.#trace(grid, [side]);
      }
    }
    context.save();
    context.setTransform(view.scale, 0, 0, view.scale, view.x, view.y);
    for (const [shade, floor] of floors) {
      context.fillStyle = `rgb(${colours[shade]})`;
      context.fill(floor);
    }
    Object.assign(context, { strokeStyle: palette.grid, lineWidth: 1 / view.scale });
    context.stroke(grid);
    Object.assign(context, { strokeStyle: palette.wall, lineWidth: wallWidth(view) / view.scale, lineCap: "round" });
    context.stroke(walls);
    context.restore();
  }

  /**
   * Cells this small are drawn as squares, and arcs as straight lines. Those under a pixel take turns.
   * @param {import("../../core/view/bitmap.js").Bitmap} bitmap @param {Scene} scene @param {Palette} palette @param {string} pathColour @param {number[]} visible
   */
  #paintFar(bitmap, scene, palette, pathColour, visible) {
    const { pixels, scale } = bitmap;
    const [{ x, y, kind, kinds, sides }, { cells, ground }, tint] = [this.mesh, scene.maze, tinter(scene)];
    const colours = tintColours(palette);
    const floors = Int32Array.from(colours, (colour) => pixel(colour));
    /** @type {(x0: number, y0: number, x1: number, y1: number, size: number, colour: number) => void} */
    function segment(x0, y0, x1, y1, size, colour) {
      const steps = Math.ceil((Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0)) * scale) / size);
      for (let at = 0.5; at < steps; at++)
        dot(bitmap, x0 + ((x1 - x0) * at) / steps, y0 + ((y1 - y0) * at) / steps, size, colour);
    }
    pixels.fill(0);
    const isBlurred = scale < SMALLEST_DRAWN_CELL;
    // Walls too fine to make out become a shade of their cell's floor, so that the path stands out from them.
    const blurs = [0.15, 0.35].map((ink) =>
      Int32Array.from(colours, (colour) => pixel(mix(colour, channels(palette.wall), ink))),
    );
    const size = Math.ceil(scale * 1.3);
    for (let at = 0; at < visible.length; at++) {
      const cell = visible[at];
      const shade = tint ? tint(cell) : 0;
      if (shade !== OUTSIDE)
        dot(bitmap, x[cell], y[cell], size, isBlurred ? blurs[cells[cell] & 1][shade] : floors[shade]);
    }
    const [ink, { corner }] = [pixel(channels(palette.wall)), sides];
    for (const cell of isBlurred ? [] : visible) {
      if (ground?.[cell] === 0) continue;
      const [first, end] = [kinds.first_side[kind[cell]], kinds.first_side[kind[cell] + 1]];
      const [cos, sin] = [this.cos ? this.cos[cell] : 1, this.sin ? this.sin[cell] : 0];
      for (let side = first; side < end; side++) {
        const step = sides.step[side];
        if (step && ground?.[cell + step] !== 0 && (step < 0 || !(cells[cell + sides.owner[side]] & sides.bit[side])))
          continue;
        const a = 2 * side;
        const b = 2 * (side + 1 < end ? side + 1 : first);
        const x0 = x[cell] + corner[a] * cos - corner[a + 1] * sin;
        const y0 = y[cell] + corner[a] * sin + corner[a + 1] * cos;
        const x1 = x[cell] + corner[b] * cos - corner[b + 1] * sin;
        const y1 = y[cell] + corner[b] * sin + corner[b + 1] * cos;
        segment(x0, y0, x1, y1, 1, ink);
      }
    }
    const [{ path = [] }, colour, thickness] = [scene, pixel(channels(pathColour)), Math.max(2, Math.round(scale / 3))];
    for (let at = 1; at < path.length; at++)
      segment(x[path[at - 1]], y[path[at - 1]], x[path[at]], y[path[at]], thickness, colour);
  }
}
