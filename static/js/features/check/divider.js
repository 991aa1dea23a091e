// The line between the maze and the work, which can be dragged or moved by the arrow keys.
import { $ } from "../../core/dom.js";
import { show, state } from "../../core/state.js";
import { choose, setting } from "../../core/storage/settings.js";

const EIGHTY_COLUMNS = 720; // Pixels, with the line numbers and the margins.
const [LEAST_FOR_EITHER, KEY_STEP] = [330, 40];

const widest = () => Math.max(LEAST_FOR_EITHER, innerWidth - LEAST_FOR_EITHER);
const width = () => Math.max(LEAST_FOR_EITHER, Math.min(widest(), Number(setting("divider")) || EIGHTY_COLUMNS));

function showWidth() {
  const isChecking = state.tab === "check";
  $("divider").hidden = !isChecking;
  $("divider").setAttribute("aria-valuenow", String(Math.round((100 * width()) / innerWidth)));
  document.body.style.setProperty("--aside", isChecking ? `${width()}px` : "");
}

show(showWidth);
addEventListener("resize", showWidth);

$("divider").onpointerdown = ({ pointerId }) => $("divider").setPointerCapture(pointerId);
$("divider").onpointermove = ({ pointerId, clientX }) => {
  if ($("divider").hasPointerCapture(pointerId)) choose("divider", String(Math.round(innerWidth - clientX) || 1));
};
$("divider").onkeydown = (event) => {
  const way = { ArrowLeft: 1, ArrowRight: -1 }[event.key];
  if (!way) return;
  event.stopPropagation();
  choose("divider", String(width() + way * KEY_STEP));
};
