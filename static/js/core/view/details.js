// What is written on and beside the cells, once there is room: the costs and the rulers.
const SMALLEST_COST_CELL = 20;

/** A cell that has labels shows those instead. @param {CanvasRenderingContext2D} context @param {View} view @param {Board} board @param {Scene} scene @param {Palette} palette */
export function drawCosts(context, view, board, { maze: { ground }, labels }, palette) {
  const side = 2 * board.room * view.scale;
  if (!ground || side < SMALLEST_COST_CELL * view.ratio) return;
  const size = Math.max(10 * view.ratio, Math.min(side * 0.3, 15 * view.ratio));
  Object.assign(context, { fillStyle: palette.text, font: `${size}px system-ui, sans-serif` });
  for (const cell of board.cellsIn(view)) {
    if (ground[cell] <= 1 || labels?.(cell)) continue;
    const { x, y } = board.centre(cell);
    context.fillText(String(ground[cell]), view.x + x * view.scale, view.y + y * view.scale + size / 3);
  }
}

/**
 * Numbers along the top and the left of the maze, or of the canvas once the maze has moved past it.
 * @param {CanvasRenderingContext2D} context @param {View} view @param {Board} board @param {Palette} palette
 */
export function drawRulers(context, view, { rulers, extent }, palette) {
  const { scale, ratio } = view;
  Object.assign(context, {
    fillStyle: palette.quiet,
    strokeStyle: palette.page,
    lineWidth: 4 * ratio,
    lineJoin: "round",
  });
  Object.assign(context, { font: `${10 * ratio}px system-ui, sans-serif`, textBaseline: "middle" });
  for (const axis of /** @type {const} */ (["x", "y"])) {
    const ruler = rulers[axis];
    if (!ruler) continue;
    const digits = String(ruler.count - 1).length;
    const room = (axis === "x" ? 10 + 7 * digits : 18) * ratio;
    const power = 10 ** Math.max(0, Math.floor(Math.log10(room / ruler.pitch / scale)));
    const every = power * ([1, 2, 5].find((times) => times * power * ruler.pitch * scale >= room) ?? 10);
    const [left, top] = [view.x + extent.x * scale - 5 * ratio, view.y + extent.y * scale - 10 * ratio];
    context.textAlign = axis === "x" ? "center" : "right";
    const first = Math.max(0, Math.floor(-view[axis] / scale / ruler.pitch / every) * every);
    for (let number = first; number < ruler.count; number += every) {
      const at = view[axis] + (ruler.first + number * ruler.pitch) * scale;
      if (at > (axis === "x" ? view.width : view.height)) break;
      const [x, y] = axis === "x" ? [at, Math.max(top, 8 * ratio)] : [Math.max(left, (1 + 6.2 * digits) * ratio), at];
      context.strokeText(String(number), x, y);
      context.fillText(String(number), x, y);
    }
  }
}
