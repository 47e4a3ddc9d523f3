// The game in words, for screen readers.

import { FACE_DOWN, cardName, moveLabel } from "../../game/cards.js";
import { cardsHidden, cardsHome, finishingMoves, isWon } from "../../game/rules.js";

/** @import { Position } from "../../game/cards.js" */
/** @import { Game } from "../../game/game.js" */

/** What happened between two games, if anything. @type {(before: Game, game: Game) => string} */
export function narrate(before, { line, position }) {
  const made = line.length - before.line.length;
  if (isWon(position)) return made ? "All cards are home." : "";
  if (made === -1) return `Took back ${moveLabel(before.line[line.length].move, cardName)}.`;
  if (made < 0) return `Took back ${-made} moves.`;
  // In a race a card's face arrives after its move, so this may speak of an earlier step.
  const turned = line.flatMap(({ revealed, origin }, i) =>
    revealed && !before.line[i]?.revealed
      ? `Turned up ${cardName(revealed)} in column ${origin}.`
      : [],
  );
  const moved = made === 1 ? [`${moveLabel(line[line.length - 1].move, cardName)}.`] : [];
  const offered = finishingMoves(position) && !finishingMoves(before.position);
  const offer = offered ? ["Press A to auto-finish."] : [];
  return [...moved, ...(made > 1 ? [] : turned), ...offer].join(" ");
}

/** @param {Position} position */
export function describe(position) {
  const exposed = position.columns.map((column, i) => {
    const card = column.at(-1);
    return `${i + 1}: ${!card ? "empty" : card === FACE_DOWN ? "face down" : cardName(card)}.`;
  });
  return `${cardsHome(position)} home, ${cardsHidden(position)} face down. Columns end in ${exposed.join(" ")}`;
}
