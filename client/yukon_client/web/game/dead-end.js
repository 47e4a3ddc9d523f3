// Notices when playing on is pointless.

import { FACE_DOWN } from "./cards.js";
import { after, isWon, usefulMoves } from "./rules.js";

/** @import { Position } from "./cards.js" */

/** Past this many positions the search gives up and says nothing. */
const MOST_POSITIONS = 400;

/**
 * `no-moves`, or `circles` when no series of moves turns a card up or sends one home.
 * @param {Position} start
 * @returns {"no-moves" | "circles" | null}
 */
export function deadEnd(start) {
  if (isWon(start) || turnsUp(start)) return null;
  if (!usefulMoves(start).length) return "no-moves";
  const reached = new Map([[keyOf(start), start]]);
  for (const position of reached.values()) {
    for (const move of usefulMoves(position)) {
      const next = after(position, move).position;
      if (move.endsWith("F") || turnsUp(next) || reached.size > MOST_POSITIONS) return null;
      if (!reached.has(keyOf(next))) reached.set(keyOf(next), next);
    }
  }
  return "circles";
}

/** @param {Position} position */
function turnsUp({ columns }) {
  return columns.some((column) => column.at(-1) === FACE_DOWN);
}

/** The order of the columns makes no difference. @param {Position} position */
function keyOf({ columns }) {
  return columns.map(String).sort().join("/");
}
