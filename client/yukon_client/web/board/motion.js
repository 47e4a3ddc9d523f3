// How cards move. Each is already in its new place, and is only shown on its way there, so no
// animation ever holds up the next move.

import { reducedMotion } from "../ui/preferences.js";

const EASE_OUT = "cubic-bezier(.2, .8, .3, 1)";
const SLIDE_MS = 190;
const ROW_MS = 450;
/** Above every card that lies still. */
export const ALOFT = 100;

/** @typedef {{ x: number, y: number }} Point */

/** A value for the CSS property `translate`. @param {Point} point */
export const at = ({ x, y }) => `${x}px ${y}px`;

/**
 * @param {HTMLElement} card
 * @param {{ translate: string, zIndex: number }} from
 * @param {boolean} aloft
 * @param {number} turn From 0 to 1: how late it leaves, among cards that leave in a row.
 */
export function slide(card, from, aloft, turn) {
  const zIndex = Number(card.style.zIndex) + (aloft ? ALOFT : 0);
  const frames = [from, { zIndex, offset: 0.001 }, { translate: card.style.translate, zIndex }];
  animate(card, frames, {
    duration: SLIDE_MS,
    easing: EASE_OUT,
    delay: turn * ROW_MS,
    fill: "backwards",
  });
}

/** @param {HTMLElement} card */
export function turnOver(card) {
  animate(card, { scale: ["0.1 1", "1 1"] }, { duration: 150, easing: "ease-out" });
}

/** @type {(card: HTMLElement, from: Point, order: number) => void} */
export function dealOut(card, from, order) {
  const frames = [{ translate: at(from), opacity: 0 }, { opacity: 1, offset: 0.3 }, {}];
  animate(card, frames, { duration: 260, easing: EASE_OUT, delay: order * 5, fill: "backwards" });
}

/** @param {HTMLElement} card */
export function shake(card) {
  const transform = [0, -5, 5, -4, 3, 0].map((x) => `translateX(${x}px)`);
  animate(card, { transform }, { duration: 260 });
}

/**
 * Sends a card out to its place on a ring, part of the way round, and home again.
 * @type {(card: HTMLElement, centre: Point, radius: number, share: number) => void}
 */
export function dance(card, centre, radius, share) {
  const ring = [0, 1, 2, 3, 4].map((step) => {
    const turn = share + step / 24;
    const [x, y] = [Math.sin(turn * 2 * Math.PI), -Math.cos(turn * 2 * Math.PI)];
    const translate = at({ x: centre.x + radius * x, y: centre.y + radius * y });
    return { translate, rotate: `${turn}turn`, offset: 0.25 + step / 8 };
  });
  const frames = [{ easing: EASE_OUT }, ...ring, { rotate: "1turn" }];
  animate(card, frames, { duration: 1400, delay: ROW_MS + SLIDE_MS + share * 300 });
}

/**
 * @param {HTMLElement} card
 * @param {Keyframe[] | PropertyIndexedKeyframes} frames
 * @param {KeyframeAnimationOptions} options
 */
function animate(card, frames, options) {
  if (!reducedMotion()) card.animate(frames, options);
}
