// The buttons under the board.

import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";

/**
 * @typedef {object} Tool
 * @property {string} label
 * @property {string} [caution] What the player should know before pressing it.
 * @property {import("../../ui/icons.js").IconName} icon
 * @property {string} key
 * @property {boolean} [repeats] While it is held.
 * @property {() => boolean} can
 * @property {() => void} run
 */

const HOLD_MS = 400;
const REPEAT_MS = 110;

/**
 * @param {Tool} tool
 * @param {AbortSignal} signal
 */
export function toolButton(tool, signal) {
  const element = h(
    "button",
    {
      class: "tool",
      title: `${tool.label} (${tool.key.toUpperCase()})`,
      "aria-keyshortcuts": tool.key,
    },
    icon(tool.icon),
    h("span", null, tool.label, tool.caution && h("small", null, ` ${tool.caution}`)),
  );
  const run = () => tool.can() && tool.run();
  if (tool.repeats) repeatWhileHeld(element, run, signal);
  else element.addEventListener("click", run);
  // Not `disabled`, which would throw the keyboard's focus off the button.
  const refresh = () => element.setAttribute("aria-disabled", String(!tool.can()));
  return { element, refresh };
}

/** @type {(button: HTMLElement, run: () => void, signal: AbortSignal) => void} */
function repeatWhileHeld(button, run, signal) {
  let timer = 0;
  let repeated = false;
  const stop = () => clearTimeout(timer);
  const repeat = () => {
    repeated = true;
    run();
    timer = setTimeout(repeat, REPEAT_MS);
  };
  button.addEventListener("pointerdown", (event) => {
    stop();
    repeated = false;
    if (event.button === 0) timer = setTimeout(repeat, HOLD_MS);
  });
  button.addEventListener("click", (event) => {
    if (!repeated || event.detail === 0) run();
  });
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  for (const end of ["pointerup", "pointerleave", "pointercancel"])
    button.addEventListener(end, stop);
  addEventListener("blur", stop, { signal });
  signal.addEventListener("abort", stop);
}
