// Mazes that come from pictures.
import { python } from "../../core/engine.js";
import { bytesOf } from "../../core/opening.js";
import { checkPixelsCanBeRead, decodePicture } from "../../shared/images.js";
import "./legend.js";
import { onPicture } from "./mode.js";
import { scan } from "./scanning.js";
import { isGridless, isInDoubt, isOnPicture } from "./showing.js";

export { toSave } from "./mode.js";
export { showPicture } from "./showing.js";

export const mode = () => (isOnPicture() ? onPicture : undefined);

/** @returns {Status | undefined} */
export function obstacle() {
  if (isInDoubt()) return ["Unsure.", " The answer may hang on a doubt about the picture. Press Picture to settle it."];
}

/** A picture that was saved here holds its maze exactly. @type {NonNullable<Feature["read"]>} */
export async function read(file) {
  const mayBeOurs = /^\W*(PNG|\?xml|svg|!--)/.test(await file.slice(0, 64).text());
  const ours = mayBeOurs && (await python.call("files.read_own", { data: await bytesOf(file) }));
  if (ours) return { maze: ours.maze, summary: ours.summary };
  const image = await decodePicture(file);
  if (!image) return null;
  checkPixelsCanBeRead();
  return scan(file, {}, image);
}

/** Version 2 stored one place for a question, and clicks on the two shades for what `invert` says. @param {Picture} picture */
function upgrade({ question, corrections, invert }) {
  if (question) question.points ??= question.point ? [question.point] : [];
  if (corrections.walls || corrections.floors) corrections.invert ??= invert;
}

/** Brings what earlier releases stored up to date. @param {Doc} doc */
export async function prepare(doc) {
  if (doc.picture && "bounds" in doc.picture) Object.assign(doc, await (await import("./version1.js")).upgraded(doc));
  if (doc.picture) upgrade(doc.picture);
  doc.isGridless = doc.picture && isGridless(doc.picture);
}

/** For a list of files. Nothing, where its maze is solved as any other. @param {NewDoc} doc @returns {Outcome | undefined} */
export function outcomeOf(doc) {
  const { status, headline, grid } = /** @type {Picture} */ (doc.picture);
  if (isInDoubt(doc)) return { kind: "to settle", text: "Unsure: it has a question" };
  if (status === "refused") return { kind: "to settle", text: "Not read: it needs its corners" };
  if (!grid && status === "solved") return { kind: "solved", text: headline };
  if (!grid && status === "no solution") return { kind: "without a solution", text: headline };
}
