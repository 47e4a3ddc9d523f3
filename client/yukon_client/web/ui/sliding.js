// A ranking whose rows slide to their new places.

import { fill } from "./dom.js";
import { reducedMotion } from "./preferences.js";

const SLIDE = { duration: 550, easing: "cubic-bezier(.3, 0, .2, 1)" };
const ARRIVAL = { opacity: [0, 1], transform: ["translateX(-2em)", "none"] };

/**
 * Fills `parent` with rows, each of which has a `data-key` that stays with it.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} rows
 */
export function slideTo(parent, rows) {
  const children = () => /** @type {HTMLElement[]} */ ([...parent.children]);
  const top = (/** @type {Element} */ row) =>
    row.getBoundingClientRect().top - parent.getBoundingClientRect().top;
  const before = new Map(children().map((row, i) => [row.dataset.key, { i, top: top(row) }]));
  fill(parent, rows);
  if (reducedMotion() || !before.size) return;
  children().forEach((row, i) => {
    const was = before.get(row.dataset.key);
    if (was?.i === i) return;
    // A row that is still on its way sets off again from where it has got to.
    for (const animation of row.getAnimations()) animation.cancel();
    const frames = was ? { transform: [`translateY(${was.top - top(row)}px)`, "none"] } : ARRIVAL;
    row.animate(frames, SLIDE);
  });
}
