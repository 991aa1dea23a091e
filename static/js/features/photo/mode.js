// The picture that a maze was read from. Whatever the user does on it is a correction of the reading.
import * as model from "../../core/document.js";
import { $, el } from "../../core/dom.js";
import { ARROWS, nameOf } from "../../core/input/keyboard.js";
import { missingEnd, tool } from "../../core/input/tools.js";
import { announce } from "../../core/messages.js";
import { usualMode } from "../../core/mode.js";
import { answer } from "../../core/solving.js";
import { notify, state, when } from "../../core/state.js";
import { isOn } from "../../core/storage/settings.js";
import { boardOf, least } from "../../core/view/board.js";
import { camera, canvases, redraw } from "../../core/view/stage.js";
import { paperPalette } from "../../shared/snapshot.js";
import { question } from "./controls.js";
import { drawPhoto, project } from "./drawing.js";
import { correct, faintInk, imageToShow, pending, shownImage, withdraw } from "./scanning.js";
import { isInDoubt, isOnPicture } from "./showing.js";

const [REACH, SLOP, BRUSH, STEP, LONG_STEP] = [22, 4, 4, 2, 20]; // CSS pixels.
const KEY_PAUSE_MS = 400;
const LEAST_SAVED_SIDE = 1000;

/** A picture does not turn dark with the page. */
const palette = paperPalette();
const handles = [...$("corners").querySelectorAll("button")];
/** What the pointer or the keys are doing, before it is a correction. @type {{more?: Corrections, lens?: Pair}} */
let trial = {};

const picture = () => /** @type {Picture} */ (model.doc.picture);
/** @param {Pair} a @param {Pair} b */
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
/** @param {number} x @param {number} y @returns {Pair} The nearest point of the picture. */
const within = (x, y) => [Math.max(0, Math.min(picture().size[0], x)), Math.max(0, Math.min(picture().size[1], y))];

/** @param {typeof trial} next */
function tryOut(next) {
  trial = next;
  notify();
}

/** A grid may have been edited since it was read, so its ends and its route are the maze's. */
function found(path = answer().value?.path) {
  const [{ maze }, { homography = [], route, start, goals }] = [model.doc, picture()];
  if (model.doc.isGridless) {
    const points = Array.from({ length: route.length / 2 }, (_, at) => route.slice(2 * at, 2 * at + 2));
    return { start, goals, route: /** @type {Pair[]} */ (points) };
  }
  /** @param {number} cell */
  const pointOf = (cell) => project(homography, boardOf().centre(cell).x, boardOf().centre(cell).y);
  return {
    start: maze.start === null ? null : pointOf(maze.start),
    goals: maze.goals.map(pointOf),
    route: Array.from(path ?? [], pointOf),
  };
}

/** The corners and the ends, where the user has last put them. */
function places() {
  const { corners, start, goals } = { corners: picture().corners, ...found(), ...pending(), ...trial.more };
  return { corners, start, goals };
}

/** @type {(points: Pair[], index: number, point: Pair) => Pair[]} */
const replaced = (points, index, point) => points.map((each, at) => (at === index ? point : each));

/** The end or the corner under a point, and the correction that moves it. @param {Pair} point @param {number} scale */
function grip(point, scale) {
  const { corners, start, goals } = places();
  /** @type {{from: Pair, to(point: Pair): Corrections}[]} */
  const grips = corners.map((from, at) => ({ from, to: (point) => ({ corners: replaced(corners, at, point) }) }));
  if (tool() === "pan") {
    if (start) grips.push({ from: start, to: (start) => ({ start }) });
    for (const [at, from] of goals.entries()) grips.push({ from, to: (to) => ({ goals: replaced(goals, at, to) }) });
  }
  const nearest = least(grips, ({ from }) => apart(from, point));
  return nearest && apart(nearest.from, point) < REACH / scale ? nearest : undefined;
}

/** What a click says. @param {string} held The tool. @param {Pair} point @returns {Corrections | undefined} */
function clicked(held, point) {
  const { start, goals } = places();
  // A double click on the start must not put the goal there too.
  if (held === "pan" || (held === "goal" && start && apart(start, point) < SLOP / camera.scale)) return;
  if (held === "start") return { start: point };
  if (held === "goal") {
    const others = isOn("several-goals") ? goals.filter((goal) => apart(goal, point) > REACH / 2 / camera.scale) : [];
    return { goals: others.length && others.length < goals.length ? others : [...others, point] };
  }
  // A click within a ring means the doubtful place in its middle.
  const { points = [], radius = 0 } = question() ?? {};
  const ringed = least(points, (place) => apart(place, point));
  const place = ringed && apart(ringed, point) < Math.max(radius, REACH / 2 / camera.scale) ? ringed : point;
  return { strokes: [{ wall: held === "wall", points: [place] }] };
}

/** @type {NonNullable<Mode["press"]>} */
function press({ x, y }, scale) {
  const [origin, held, gripped] = [within(x, y), tool(), grip([x, y], scale)];
  const isInside = apart(origin, [x, y]) < SLOP / scale;
  if (!gripped && (held === "pan" || !isInside)) return null;
  const points = [origin];
  tryOut({ lens: gripped?.from ?? origin });
  return {
    move(to) {
      if (!trial.more && apart([x, y], [to.x, to.y]) < SLOP / scale) return;
      const [left, top] = gripped?.from ?? [x, y];
      const lens = within(left + to.x - x, top + to.y - y);
      points.push(lens);
      const painted = { strokes: [{ wall: held === "wall", points, radius: BRUSH / scale }] };
      if (gripped) return tryOut({ lens, more: gripped.to(lens) });
      trial = {};
      tryOut({ lens, more: held === "wall" || held === "floor" ? painted : clicked(held, lens) });
    },
    release() {
      const more = trial.more ?? clicked(held, origin);
      if (more) correct(more);
    },
    end: () => tryOut({}),
  };
}

/** The arrows move the corner that has focus, or else a cursor. @type {NonNullable<Mode["key"]>} */
function key(event) {
  const [index, way] = [handles.indexOf(/** @type {HTMLButtonElement} */ (event.target)), ARROWS[event.key]];
  if (index < 0 && event.target !== canvases[0]) return false;
  const [{ corners, start }, [width, height]] = [places(), picture().size];
  const [x, y] = corners[index] ?? trial.lens ?? start ?? [width / 2, height / 2];
  if (!way) {
    const held = index < 0 && { s: "start", g: "goal", enter: tool() }[nameOf(event)];
    const more = held && clicked(held, [x, y]);
    if (more) correct(more);
    return Boolean(more);
  }
  const step = (event.shiftKey ? LONG_STEP : STEP) / camera.scale;
  const lens = within(x + way.x * step, y + way.y * step);
  if (index >= 0) correct({ corners: replaced(corners, index, lens) }, KEY_PAUSE_MS);
  tryOut({ lens });
  camera.reveal({ x: lens[0], y: lens[1] }, REACH);
  announce(`${Math.round((100 * lens[0]) / width)}% across, ${Math.round((100 * lens[1]) / height)}% down`);
  return true;
}

for (const [index, handle] of handles.entries()) handle.onfocus = () => tryOut({ lens: places().corners[index] });
for (const element of [...handles, canvases[0]]) element.addEventListener("blur", () => tryOut({}));

/** @returns {Status} */
function status() {
  const [{ grid, status, headline }, asked] = [picture(), question()?.text];
  if (pending() && !(missingEnd() && pending()?.start)) return ["Reading the picture…"];
  if (status === "refused" && !pending()) return ["Not read.", ` ${headline}`];
  if (asked && isInDoubt()) return ["Unsure.", ` ${asked}`];
  if (!grid && state.tab === "play") return ["This picture has no grid to walk on.", " Choose a new puzzle."];
  if (!grid && state.tab === "check") return ["This picture has no grid to check work on.", " Open another maze."];
  if (grid || missingEnd()) {
    const usual = usualMode.status();
    return asked ? [usual[0].replace(/[.…]?$/, "."), ` ${asked}`] : usual;
  }
  if (!isOn("show-path")) return ["The solution is hidden."];
  return status === "solved"
    ? ["Solved", ": the route is drawn on the picture."]
    : ["No solution.", " If a wall was misread, rub it out with the Floor tool."];
}

/** @param {boolean} hasRoute @param {Uint32Array} [path] @returns {PhotoScene} */
function plainScene(hasRoute, path) {
  const [{ route, ...ends }, isUnsure] = [found(path), isInDoubt()];
  const shared = { picture: picture(), maze: model.doc.maze, image: shownImage().value, isUnsure };
  return { ...shared, ...ends, route: hasRoute ? route : [], ring: isUnsure ? question() : null };
}

const showsRoute = () => isOn("show-path") && state.tab !== "play";
/** Painting is blind unless the walls show, and so is naming colours, or trusting a reading that is not yet sure. */
function showsWalls() {
  const isSure = ["solved", "no solution"].includes(picture()?.status) && !isInDoubt();
  const hasLegend = Boolean(picture()?.corrections.legend);
  return !isSure || hasLegend || isOn("show-walls") || ["wall", "floor"].includes(tool());
}

/** @type {NonNullable<Scene["draw"]>} */
function draw(context, view) {
  const strokes = [pending(), trial.more].flatMap((more) => more?.strokes ?? []);
  const corner = handles.indexOf(/** @type {HTMLButtonElement} */ (document.activeElement));
  const handled = {
    ...places(),
    strokes,
    corner,
    lens: trial.lens,
    showsWalls: showsWalls(),
    faint: faintInk.get(picture()),
  };
  drawPhoto(context, view, { ...plainScene(showsRoute()), ...handled, ring: question() }, palette);
}
when(() => [trial, pending(), shownImage().value, answer().value, showsRoute(), showsWalls()], redraw);
when(
  () => isOnPicture() && question()?.points[0] && [question()],
  () => {
    const [x, y] = question()?.points[0] ?? [0, 0];
    camera.reveal({ x, y }, 3 * REACH);
  },
);

/** The picture with its route, on a canvas of its own. @param {boolean} hasRoute @param {Uint32Array} [path] */
function still(hasRoute, path, image = shownImage().value) {
  const { size } = picture();
  const side = Math.max(image?.width ?? 0, image?.height ?? 0, LEAST_SAVED_SIDE);
  const scale = side / Math.max(...size);
  const [width, height] = size.map((length) => Math.round(length * scale));
  const canvas = el("canvas", { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const view = { x: 0, y: 0, scale, width, height, ratio: side / LEAST_SAVED_SIDE };
  drawPhoto(context, view, { ...plainScene(hasRoute, path), image }, palette);
  return canvas;
}

/** @param {boolean} hasRoute @param {Uint32Array} [path] A grid's. */
export const toSave = async (hasRoute, path) =>
  still(hasRoute, path, shownImage().value ?? (await imageToShow(picture().file)));

/** A grid's ends are exchanged as any maze's are. */
function exchange() {
  const { start, goals } = picture();
  if (model.doc.isGridless && start && goals.length) correct({ start: goals[0], goals: [start] });
  return Boolean(model.doc.isGridless);
}

/** @type {Mode} */
export const onPicture = {
  name: "photo",
  get shows() {
    const parts = ["maze", "undo", "tools"];
    if (!model.doc.isGridless) parts.push("grid");
    if (state.tab !== "check") parts.push("panel");
    return parts;
  },
  // A picture stays the same through all its readings.
  backdrop: () => ({
    subject: picture().file,
    extent: { x: 0, y: 0, width: picture().size[0], height: picture().size[1] },
  }),
  usualTool: "pan", // A stray touch on a photo should move it, and not paint on it.
  exchange,
  scenes: () => [{ draw }],
  status,
  press,
  key,
  aim: ({ x, y }, scale) => ({ pointer: grip([x, y], scale) ? "move" : tool() === "pan" ? "grab" : "crosshair" }),
  undo: withdraw,
  ends: () => ({ ...model.doc.maze, ...pending() }),
  still: () => still(showsRoute()),
};
