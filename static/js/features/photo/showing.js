// Whether the picture is on screen, in place of the maze that was read from it.
import * as model from "../../core/document.js";
import { notify, state, when } from "../../core/state.js";

/** The picture that was last shown or put away. @type {{file?: Blob, isShown?: boolean}} */
export const chosen = {};

/** Whether there is only a picture to show: it has no grid, or a question comes first. @param {Picture} picture */
export const isGridless = ({ grid, status }) => !grid || status === "unsure";

/** Whether the answer may hang on a picture's question. After an edit, any may matter. @param {NewDoc} doc */
export const isInDoubt = ({ picture, changed } = model.doc) =>
  Boolean(picture?.question && (picture.status === "unsure" || changed));

export function isOnPicture() {
  const { picture } = model.doc;
  if (!picture) return false;
  return (
    isGridless(picture) ||
    Boolean(chosen.file === picture.file && chosen.isShown && ["solve", "make"].includes(state.tab))
  );
}

/** @param {boolean} isShown */
export function showPicture(isShown) {
  Object.assign(chosen, { file: model.doc.picture?.file, isShown });
  notify();
}

// A picture that asks for something shows by itself, and stays once it has its answer.
when(
  () => model.doc.picture && [model.doc.picture],
  () => {
    const { picture, maze } = model.doc;
    if (model.doc.isGridless || picture?.question || maze.start === null || !maze.goals.length) showPicture(true);
  },
);
