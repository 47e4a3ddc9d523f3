// How a racer did. A screen that shows a medal loads places.css.

import { TOP_SCORE } from "../game/rules.js";
import { h } from "./dom.js";
import { raceTime } from "./format.js";

/** A place's number, on gold, silver or bronze for the first three. @param {number} place */
export const medal = (place) => h("span", { class: "medal number", "data-place": place }, place);

/** What ranked a racer: a time, or else a score. @param {import("../protocol.js").ResultRow} row */
export const outcome = ({ time_ms, best }) =>
  time_ms === null ? `${best} of ${TOP_SCORE}` : raceTime(time_ms);
