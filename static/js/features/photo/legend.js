// The few colours of a picture, and the role of each. A change sends the whole legend.
import * as model from "../../core/document.js";
import { $, el } from "../../core/dom.js";
import { show, when } from "../../core/state.js";
import { correct, pending } from "./scanning.js";

const ROLES = /** @type {const} */ (["wall", "floor", "start", "goal"]);

/** @returns {ColourLegend} */
function legend() {
  const asRead = model.doc.picture?.legend?.map(({ colour, role }) => [colour, role]) ?? [];
  return pending()?.legend ?? Object.fromEntries(asRead);
}

/** A colour that is called the start or the goal overrules the place that was clicked. @param {string} colour @param {ColourRole} role */
function call(colour, role) {
  const ends = { wall: {}, floor: {}, start: { start: null }, goal: { goals: [] } }[role];
  correct({ legend: { ...legend(), [colour]: role }, ...ends });
}

/** @param {string} colour */
function rowFor(colour) {
  const swatch = el("span", { className: "swatch", title: colour });
  swatch.style.background = colour;
  const buttons = ROLES.map((role) => {
    const button = el("button", { type: "button", value: colour, onclick: () => call(colour, role) }, role);
    button.setAttribute("aria-label", `${colour} is ${role}`);
    return button;
  });
  return el("li", {}, swatch, el("div", { className: "segments" }, ...buttons));
}

$("exchange-colours").onclick = () => {
  const other = { wall: "floor", floor: "wall", start: "start", goal: "goal" };
  const exchanged = Object.entries(legend()).map(([colour, role]) => [colour, other[role]]);
  const { corrections, invert } = /** @type {Picture} */ (model.doc.picture);
  // Without a legend, the reading goes on by light and dark, which follows shadows better than colours do.
  if ({ ...corrections, ...pending() }.legend) correct({ legend: Object.fromEntries(exchanged) });
  else correct({ invert: !(pending()?.invert ?? invert) });
};
$("forget-colours").onclick = () => correct({ legend: null });

when(
  () => [Object.keys(legend()).join()],
  () => $("colour-list").replaceChildren(...Object.keys(legend()).map(rowFor)),
);

when(
  () => model.doc.picture && [model.doc.picture],
  () => {
    const { status, question } = /** @type {Picture} */ (model.doc.picture);
    if (question || !["solved", "no solution"].includes(status)) $("colours").open = true;
  },
);

show(() => {
  const roles = legend();
  $("colours").hidden = !Object.keys(roles).length; // An earlier release stored none.
  for (const button of $("colour-list").querySelectorAll("button")) {
    button.setAttribute("aria-pressed", String(roles[button.value] === button.textContent));
  }
  $("forget-colours").disabled = !{ ...model.doc.picture?.corrections, ...pending() }.legend;
});
