// Who leads a race or an evening, and whom to show when there is no space for everyone.

/** @import { Player, ProgressRow } from "../protocol.js" */

/** @typedef {ProgressRow & { place: number }} Standing */

/** @type {(a: ProgressRow, b: ProgressRow) => number} */
const byStanding = (a, b) => b.best - a.best || a.best_ms - b.best_ms;

/** By the evening's totals, the leader first. @type {(a: Player, b: Player) => number} */
export const byTotals = (a, b) => b.points - a.points || b.wins - a.wins;

/**
 * The leader first. Racers with the same score at the same time share a place.
 * @param {Iterable<ProgressRow>} rows
 * @returns {Standing[]}
 */
export function standings(rows) {
  const sorted = [...rows].sort(byStanding);
  return sorted.map((row) => ({
    ...row,
    place: sorted.findIndex((other) => byStanding(row, other) === 0) + 1,
  }));
}

/**
 * At most `count` of the rows, in order: the leaders, and one player among their neighbours.
 * @template {{ player: string }} Row
 * @param {Row[]} rows
 * @param {string | null} player
 * @param {number} count
 */
export function leadersAndNeighbours(rows, player, count) {
  const own = rows.findIndex((row) => row.player === player);
  if (rows.length <= count || own < count - 1) return rows.slice(0, count);
  const near = Math.min(count - 1, count < 8 ? 3 : 5);
  const from = Math.min(own - Math.floor(near / 2), rows.length - near);
  return [...rows.slice(0, count - near), ...rows.slice(from, from + near)];
}
