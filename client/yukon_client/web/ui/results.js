// How a race went, as every screen tells it.

import { TOP_SCORE } from "../game/rules.js";
import { h } from "./dom.js";
import { dealLabel, factLine, ordinal, raceTime } from "./format.js";

/** @import { ProgressRow, Result, ResultRow } from "../protocol.js" */

/** @type {Record<string, string>} */
export const ENDINGS = { resigned: "Resigned", timed_out: "Out of time" };

/** A place's number, on gold, silver or bronze for the first three. @param {number} place */
export const medal = (place) => h("span", { class: "medal number", "data-place": place }, place);

/** What ranked a racer: a time, or else a score. @param {ResultRow} row */
export const outcome = ({ time_ms, best }) =>
  time_ms === null ? `${best} of ${TOP_SCORE}` : raceTime(time_ms);

/** The same while the race runs, and shorter. @param {ProgressRow} row */
export const figureOf = ({ status, best, best_ms }) =>
  status === "won" ? raceTime(best_ms) : `${best}`;

/** A row's `moves` counts a resignation too. @param {ResultRow} row */
export const movesMade = ({ moves, status }) => Math.max(0, moves - Number(status === "resigned"));

/** @param {ResultRow} row */
export const canBeRaced = (row) => !row.erased && movesMade(row) > 0;

/** "deal #12 · unranked". @param {Result} result */
export const dealFacts = ({ deal, daily, ranked }) =>
  factLine(
    deal && `deal ${dealLabel(deal)}`,
    daily ? "daily deal" : ranked ? "ranked" : "unranked",
  );

/** @type {(result: Result, player: string) => string} */
export function headline({ rows }, player) {
  const own = rows.find((row) => row.player === player);
  const leaders = rows.filter((row) => row.place === 1);
  if (own && own.time_ms !== null) {
    const time = raceTime(own.time_ms);
    if (rows.length === 1) return `You finished in ${time}`;
    return own.place === 1 ? `You won in ${time}` : `You came ${ordinal(own.place)} in ${time}`;
  }
  if (own && rows.length === 1) return `You scored ${own.best} of ${TOP_SCORE}`;
  if (leaders.length !== 1) return "It is a tie";
  const [{ name, time_ms }] = leaders;
  if (time_ms !== null) return `${name} won in ${raceTime(time_ms)}`;
  return `${leaders[0] === own ? "You" : name} got furthest`;
}
