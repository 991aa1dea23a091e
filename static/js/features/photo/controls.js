// The controls of a picture: whether it shows, the answers to its question, and the options of its reading.
import * as model from "../../core/document.js";
import { $, el } from "../../core/dom.js";
import { missingEnd } from "../../core/input/tools.js";
import { mode } from "../../core/mode.js";
import { show, when } from "../../core/state.js";
import { answerWith, correct, pending } from "./scanning.js";
import { isOnPicture, showPicture } from "./showing.js";

const USUAL_THRESHOLD = 50;
const SLIDER_PAUSE_MS = 100;

/** The ends come first: they may settle it, or show that it does not matter. */
export const question = () => (!missingEnd() && model.doc.picture?.question) || null;

$("show-picture").onclick = () => showPicture(!isOnPicture());
$("on-pixels").oninput = () => correct({ find_grid: !$("on-pixels").checked });
$("threshold").oninput = () => correct({ threshold: $("threshold").valueAsNumber }, SLIDER_PAUSE_MS);

when(
  () => [model.doc.picture?.question],
  () => {
    const choices = model.doc.picture?.question?.choices ?? [];
    // The second half of a double click must not answer the next question.
    const buttons = choices.map(({ label, corrections }) =>
      el(
        "button",
        { type: "button", onclick: ({ detail }) => detail < 2 && !pending() && answerWith(corrections) },
        label,
      ),
    );
    const hadFocus = $("answers").contains(document.activeElement);
    $("answers").replaceChildren(...buttons);
    if (hadFocus) (buttons[0] ?? $("canvas-0")).focus({ preventScroll: true });
  },
);

show(() => {
  const [{ picture, isGridless }, { name }] = [model.doc, mode()];
  $("show-picture").hidden = !picture || isGridless || !["edit", "photo"].includes(name);
  $("show-picture").setAttribute("aria-pressed", String(name === "photo"));
  $("answers").hidden = name !== "photo" || !question();
  if (!picture) return;
  const said = { ...picture.corrections, ...pending() };
  $("on-pixels").checked = said.find_grid === false;
  $("threshold").value = String(said.threshold ?? USUAL_THRESHOLD);
});
