// A picture as it was taken, with what was read from it drawn over it. Points are the picture's own pixels.
import { paintBitmap, pixel } from "../../core/view/bitmap.js";
import { channels } from "../../core/view/palette.js";
import { drawMark, onScreen } from "../../core/view/renderer.js";

const HALF_A_WALL = 0.08; // Cells.
const [HANDLE, MARK, RING, LENS] = [9, 9, 14, 56]; // Radii, in CSS pixels.
const [FAINT, SOLID] = [70, 150]; // Opacities, out of 255.
const FEW_RINGS = 8;
const MAGNIFICATION = 3;

/** @param {number[]} matrix A homography, row by row. @param {number} x @param {number} y @returns {Pair} */
export function project([a, b, c, d, e, f, g, h, i], x, y) {
  const depth = g * x + h * y + i;
  return [(a * x + b * y + c) / depth, (d * x + e * y + f) / depth];
}

/** @param {CanvasRenderingContext2D} context @param {View} view @param {Maze} maze @param {Picture} picture @param {number} ink A pixel. */
function drawWalls(context, view, { rows, cols, style, cells }, { inverse, size }, ink) {
  if (!inverse) return;
  const [a, b, c, d, e, f, g, h, i] = inverse;
  /** @param {number} x @param {number} y */
  function isWall(x, y) {
    if (!(x >= 0 && y >= 0 && x < cols && y < rows)) return 0;
    if (style === "blocks") return cells[(y | 0) * cols + (x | 0)];
    const [col, row] = [Math.round(x), Math.round(y)];
    if (col && Math.abs(x - col) < HALF_A_WALL && cells[(y | 0) * cols + col - 1] & 1) return 1;
    return row && Math.abs(y - row) < HALF_A_WALL && cells[(row - 1) * cols + (x | 0)] & 2;
  }
  paintBitmap(context, view, { x: 0, y: 0, width: size[0], height: size[1] }, (bitmap) => {
    for (let line = 0, at = 0; line < bitmap.height; line++) {
      const y = (line + 0.5 - bitmap.y) / bitmap.scale;
      for (let column = 0; column < bitmap.width; column++) {
        const x = (column + 0.5 - bitmap.x) / bitmap.scale;
        const depth = g * x + h * y + i;
        bitmap.pixels[at++] = isWall((a * x + b * y + c) / depth, (d * x + e * y + f) / depth) ? ink : 0;
      }
    }
  });
}

/** @param {CanvasRenderingContext2D} context @param {View} view @param {PhotoScene} scene @param {Palette} palette */
function drawLayers(context, view, scene, palette) {
  const { picture, image, maze, route, corners = [], strokes = [], start, goals, ring } = scene;
  const { scale, ratio } = view;
  /** @param {Pair} point */
  const at = ([x, y]) => onScreen(view, { x, y });
  /** @param {Pair[]} points */
  function line(points) {
    const path = new Path2D();
    for (const { x, y } of [...points.slice(0, 1), ...points].map(at)) path.lineTo(x, y);
    return path;
  }
  /** @param {Pair} centre @param {number} radius */
  function circle(centre, radius) {
    const path = new Path2D();
    path.arc(at(centre).x, at(centre).y, radius, 0, 2 * Math.PI);
    return path;
  }
  /** A white edge sets it off from any picture. @param {Path2D} path @param {string} colour @param {number} width In CSS pixels. */
  function stroke(path, colour, width) {
    Object.assign(context, { strokeStyle: "#fffc", lineWidth: (width + 1.5) * ratio }).stroke(path);
    Object.assign(context, { strokeStyle: colour, lineWidth: width * ratio }).stroke(path);
  }

  const box = /** @type {const} */ ([view.x, view.y, picture.size[0] * scale, picture.size[1] * scale]);
  Object.assign(context, { lineCap: "round", lineJoin: "round", fillStyle: picture.invert ? "#000" : "#fff" });
  context.fillRect(...box);
  Object.assign(context, { imageSmoothingEnabled: scale < 3, imageSmoothingQuality: "medium" });
  if (image) context.drawImage(image, ...box);
  if (scene.showsWalls) {
    const overlay = channels(palette.overlay);
    if (scene.faint) drawWalls(context, view, { ...maze, cells: scene.faint }, picture, pixel(overlay, FAINT));
    drawWalls(context, view, maze, picture, pixel(overlay, SOLID));
  }
  for (const { wall, points, radius = 0 } of strokes) {
    stroke(line(points), wall ? palette.overlay : "#fff", (2 * radius * scale) / ratio);
  }
  context.setLineDash([3 * ratio, 7 * ratio]);
  stroke(line([...corners, ...corners.slice(0, 1)]), palette.token, 1.5);
  const corridor = ((picture.corridor ?? 0) * scale) / ratio;
  const thickness = Math.max(2, Math.min(8, corridor / 4));
  context.setLineDash(scene.isUnsure ? [thickness * ratio, 2.5 * thickness * ratio] : []);
  stroke(line(route), palette.path, thickness);
  context.setLineDash([]);
  for (const [index, corner] of corners.entries()) {
    stroke(circle(corner, HANDLE * ratio), index === scene.corner ? palette.path : palette.token, 3.5);
  }
  const radius = Math.max(0.7 * MARK, Math.min(2 * MARK, corridor / 3)) * ratio;
  if (start) drawMark(context, at(start), radius, "S", palette.start, 1);
  for (const goal of goals) drawMark(context, at(goal), radius, "G", palette.goal, 0.25);
  const { points = [], radius: reach = 0 } = ring ?? {};
  for (const point of points) {
    // Many large rings would hide the ink that they ask about.
    if (points.length > FEW_RINGS) stroke(circle(point, (RING / 2) * ratio), palette.overlay, 1.5);
    else stroke(circle(point, Math.max(RING * ratio, reach * scale)), palette.overlay, 3.5);
  }
  if (scene.lens) stroke(circle(scene.lens, ratio), palette.fault, 3);
}

/** @param {CanvasRenderingContext2D} context @param {View} view @param {PhotoScene} scene @param {Palette} palette */
export function drawPhoto(context, view, scene, palette) {
  context.clearRect(0, 0, view.width, view.height);
  drawLayers(context, view, scene, palette);
  if (!scene.lens) return;
  // The magnifier stands above the finger, or beside it where there is no room.
  const [[x, y], radius, scale] = [scene.lens, LENS * view.ratio, view.scale * MAGNIFICATION];
  const finger = onScreen(view, { x, y });
  const aside = finger.y > 2.8 * radius ? 0 : Math.sign(view.width / 2 - finger.x + 0.1) * 2 * radius;
  const across = Math.max(radius, Math.min(view.width - radius, finger.x + aside));
  const down = Math.max(radius, finger.y - 1.8 * radius);
  const lens = new Path2D();
  lens.arc(across, down, radius, 0, 2 * Math.PI);
  context.save();
  context.clip(lens);
  Object.assign(context, { fillStyle: palette.page }).fill(lens);
  const near = { ...view, scale, x: across - x * scale, y: down - y * scale };
  drawLayers(context, near, { ...scene, showsWalls: false, route: [], corners: [], start: null, goals: [] }, palette);
  context.restore();
  Object.assign(context, { strokeStyle: palette.quiet, lineWidth: 2 * view.ratio }).stroke(lens);
}
