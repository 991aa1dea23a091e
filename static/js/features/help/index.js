// The list of keys.
import { $ } from "../../core/dom.js";

export const actions = { help: () => $("help-dialog").showModal() };
