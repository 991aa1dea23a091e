// What a playback draws on the cells, once there is room: a search's figures, arrows to parents, and symbols for states.
import { doc } from "../../core/document.js";
import { boardOf, distance } from "../../core/view/board.js";
import { STATES } from "../../core/view/palette.js";
import { onScreen } from "../../core/view/renderer.js";

const [SMALLEST_SYMBOL_CELL, SMALLEST_LABEL_CELL, SMALLEST_SUM_CELL] = [12, 20, 32];
const LONGEST_STEP = 1.9;

/**
 * @param {Pick<Scene, "states" | "labels">} scene
 * @param {(cell: number) => number | undefined} [parentOf]
 * @returns {Drawing}
 */
export const marksFor =
  ({ states, labels }, parentOf) =>
  (context, view, palette) => {
    const board = boardOf();
    const side = 2 * board.room * view.scale;
    const [pixels, lines] = [side / view.ratio, new Path2D()];
    if (pixels < SMALLEST_SYMBOL_CELL) return;

    /** With a rim, so that it can be read on the path. @type {(text: string, x: number, y: number, size: number) => void} */
    function write(text, x, y, size) {
      context.font = `${size}px system-ui, sans-serif`;
      context.strokeText(text, x, y, side * 0.8);
      context.fillText(text, x, y, side * 0.8);
    }

    /** @param {Point} at @param {string[]} figures The one that ranks the queue, and what it is made of. */
    function writeFigures({ x, y }, [figure, sum]) {
      const size = Math.max(10 * view.ratio, Math.min(side * 0.3, 15 * view.ratio));
      if (pixels < SMALLEST_SUM_CELL) return write(figure, x, y + 4 * view.ratio, size);
      write(figure, x, y + side * 0.02, size);
      write(sum, x, y + side * 0.27, Math.min(side * 0.23, 12 * view.ratio));
    }

    /** @param {Point} from @param {Point} to */
    function addArrow(from, to) {
      const heading = Math.atan2(to.y - from.y, to.x - from.x);
      /** @type {(turn: number, reach: number) => Pair} */
      const point = (turn, reach) => [
        from.x + side * reach * Math.cos(heading + turn),
        from.y + side * reach * Math.sin(heading + turn),
      ];
      lines.moveTo(...point(0.32, 0.36));
      lines.lineTo(...point(0, 0.47));
      lines.lineTo(...point(-0.32, 0.36));
      if (distance(from, to) <= LONGEST_STEP * view.scale) return;
      // A parent that is no neighbour was jumped from.
      lines.moveTo(...point(0, 0.47));
      lines.lineTo(to.x, to.y);
    }

    /** A ring on the frontier and a cross on rejected cells, for those who cannot go by colour. @param {Point} at @param {number} [state] */
    function addSymbol({ x, y }, state) {
      const size = side * 0.13;
      if (state === STATES.frontier) {
        lines.moveTo(x + size, y);
        lines.arc(x, y, size, 0, 2 * Math.PI);
      }
      for (const slope of state === STATES.rejected ? [size, -size] : []) {
        lines.moveTo(x - size, y - slope);
        lines.lineTo(x + size, y + slope);
      }
    }

    Object.assign(context, {
      fillStyle: palette.text,
      strokeStyle: palette.floor,
      lineWidth: 3 * view.ratio,
      lineJoin: "round",
    });
    for (const cell of board.cellsIn(view)) {
      const [at, parent] = [onScreen(view, board.centre(cell)), parentOf?.(cell)];
      const figures = pixels >= SMALLEST_LABEL_CELL && labels?.(cell);
      if (parent !== undefined) addArrow(at, onScreen(view, board.centre(parent)));
      if (figures) writeFigures(at, figures);
      else if ((doc.maze.ground?.[cell] ?? 1) <= 1) addSymbol(at, states?.[cell]);
    }
    Object.assign(context, { strokeStyle: palette.quiet, lineWidth: Math.max(1, side / 24) }).stroke(lines);
  };
