// The three tabs of the side panel.
import { $ } from "../dom.js";

const NAMES = ["solve", "make", "check"];

/** @param {string} name */
export const isShowing = (name) => !$(`${name}-panel`).hidden;

/** @param {string} name @param {() => unknown} listener */
export const onShow = (name, listener) => $(`${name}-panel`).addEventListener("show", () => listener());

/** @param {string} chosen */
export function showTab(chosen) {
  for (const name of NAMES) {
    $(`${name}-panel`).hidden = name !== chosen;
    $(`${name}-tab`).ariaSelected = String(name === chosen);
    $(`${name}-tab`).tabIndex = name === chosen ? 0 : -1;
  }
  $(`${chosen}-panel`).dispatchEvent(new Event("show"));
}

for (const [index, name] of NAMES.entries()) {
  $(`${name}-tab`).onclick = () => showTab(name);
  $(`${name}-tab`).onkeydown = ({ key }) => {
    const way = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!way) return;
    const next = NAMES[(index + way + NAMES.length) % NAMES.length];
    showTab(next);
    $(`${next}-tab`).focus();
  };
}
