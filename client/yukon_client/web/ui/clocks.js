// The pieces of a game's clock.

import { fill, h } from "./dom.js";
import { clockTime } from "./format.js";

const URGENT_MS = 30_000;

export function clockFace() {
  const element = h("span", { class: "clock number", role: "timer", "aria-label": "Clock" });
  /** @param {number} ms */
  const show = (ms) => fill(element, clockTime(ms));
  return { element, show };
}

export function timeLeftLabel() {
  const element = h("span", { class: "time-left number" });
  /** Rounds up, so that it reads 0:00 only at the end. @param {number} ms */
  const show = (ms, canHurry = true) => {
    fill(element, `${clockTime(ms + 999)} left`);
    element.classList.toggle("urgent", canHurry && ms < URGENT_MS);
  };
  return { element, show };
}

/** @param {number} seconds */
export const countdownDisc = (seconds) => h("span", { class: "countdown number" }, seconds);
