// The rules, stated on what a player can see. A test holds them to the Python engine.

import { COLUMNS, FACE_DOWN, KING } from "./cards.js";
import { cardLabel, cardOf, moveOf, rankOf, readMove, suitOf } from "./cards.js";
import { FITS } from "./fits.js";

/** @import { Place, Position } from "./cards.js" */
/** @import { LineStep } from "../protocol.js" */

/**
 * Names the face-down card of a column (from 1) at a depth (from 0), if it can.
 * @typedef {(column: number, depth: number) => string | null} TurnUp
 */

const DEALT_FACE_DOWN = 21;
export const TOP_SCORE = 52 + DEALT_FACE_DOWN;

export class IllegalMove extends Error {}

/** @param {Position} position */
export const cardsHome = ({ foundations }) => Object.values(foundations).reduce((a, b) => a + b);

/** @param {Position} position */
export const cardsHidden = ({ columns }) => columns.flat().filter((c) => c === FACE_DOWN).length;

/** Cards home plus cards turned up. @param {Position} position */
export const score = (position) => cardsHome(position) + DEALT_FACE_DOWN - cardsHidden(position);

/** @param {Position} position */
export const isWon = ({ columns }) => columns.every((column) => column.length === 0);

/**
 * Where a card can go: its foundation first, then columns from the left.
 * @type {(position: Position, card: string) => Place[]}
 */
export function placesFor(position, card) {
  const origin = columnOf(position, card);
  if (!origin) return [];
  const columns = COLUMNS.filter((to) => to !== origin && takes(position, to, card));
  const exposed = position.columns[origin - 1].at(-1) === card;
  return exposed && isNextHome(position, card) ? ["F", ...columns] : columns;
}

/**
 * The move that tapping a card makes.
 * @type {(position: Position, card: string) => string | null}
 */
export const tapMove = (position, card) => usefulMovesOf(position, card)[0] ?? null;

/**
 * The legal moves but those that shift a King from one bare column to another.
 * @param {Position} position
 */
export const usefulMoves = (position) =>
  position.columns
    .flat()
    .flatMap((card) => (card === FACE_DOWN ? [] : usefulMovesOf(position, card)));

/**
 * What auto-finish would play, or null where it is not offered.
 * @param {Position} position
 */
export function finishingMoves(position) {
  if (cardsHidden(position) || isWon(position)) return null;
  const moves = [];
  while (!isWon(position)) {
    const exposed = position.columns.flatMap((column) => column.slice(-1));
    const ready = exposed.filter((card) => isNextHome(position, card));
    if (!ready.length) return null;
    const move = moveOf(ready.sort((a, b) => rankOf(a) - rankOf(b))[0], "F");
    moves.push(move);
    position = after(position, move).position;
  }
  return moves;
}

/**
 * Judges a move and makes it. A card that it exposes stays face down unless `turnUp` names it.
 * @param {Position} position
 * @param {string} move
 * @param {TurnUp} [turnUp]
 * @returns {{ position: Position, step: LineStep }}
 */
export function after(position, move, turnUp) {
  const { card, to } = readMove(move);
  const origin = judge(position, card, to);
  const columns = position.columns.map((column) => [...column]);
  const foundations = { ...position.foundations };
  const left = columns[origin - 1];
  const lifted = left.splice(left.indexOf(card));
  const revealed = (left.at(-1) === FACE_DOWN && turnUp?.(origin, left.length - 1)) || null;
  if (revealed) left[left.length - 1] = revealed;
  if (to === "F") foundations[suitOf(card)] += 1;
  else columns[to - 1].push(...lifted);
  return { position: { ...position, columns, foundations }, step: { move, origin, revealed } };
}

/**
 * Takes back the step that led here.
 * @type {(position: Position, step: LineStep) => Position}
 */
export function before(position, { move, origin, revealed }) {
  const { card, to } = readMove(move);
  const columns = position.columns.map((column) => [...column]);
  const foundations = { ...position.foundations };
  const lifted = to === "F" ? [card] : columns[to - 1].splice(columns[to - 1].indexOf(card));
  if (to === "F") foundations[suitOf(card)] -= 1;
  if (revealed) columns[origin - 1].splice(-1, 1, FACE_DOWN);
  columns[origin - 1].push(...lifted);
  return { ...position, columns, foundations };
}

/**
 * The column that a legal move leaves.
 * @type {(position: Position, card: string, to: Place) => number}
 */
function judge(position, card, to) {
  const origin = columnOf(position, card);
  const home = position.foundations[suitOf(card)];
  const label = cardLabel(card);
  if (!origin && rankOf(card) <= home) {
    throw new IllegalMove(`${label} is home, and only undo brings it back`);
  }
  if (!origin) throw new IllegalMove("That card is face down");
  if (to === "F") {
    if (position.columns[origin - 1].at(-1) !== card) {
      throw new IllegalMove(`${label} is covered, so it cannot go home yet`);
    }
    if (!isNextHome(position, card)) {
      throw new IllegalMove(`${cardLabel(cardOf(home + 1, suitOf(card)))} must go home first`);
    }
  } else if (!COLUMNS.includes(to)) {
    throw new IllegalMove("There is no such column");
  } else if (to === origin) {
    throw new IllegalMove(`${label} is already in that column`);
  } else if (!takes(position, to, card)) {
    if (!position.columns[to - 1].length)
      throw new IllegalMove("Only a King fills an empty column");
    throw new IllegalMove(`${label} needs ${FITS[position.variant][card].needs}`);
  }
  return origin;
}

/** @type {(position: Position, card: string) => string[]} */
function usefulMovesOf(position, card) {
  const atBase = position.columns.some((column) => column[0] === card);
  return placesFor(position, card)
    .filter((to) => to === "F" || !atBase || position.columns[to - 1].length > 0)
    .map((to) => moveOf(card, to));
}

/** From 1, or 0 for a card that is in none. @type {(position: Position, card: string) => number} */
function columnOf({ columns }, card) {
  return columns.findIndex((column) => column.includes(card)) + 1;
}

/** @type {(position: Position, to: number, card: string) => boolean} */
function takes({ variant, columns }, to, card) {
  const exposed = columns[to - 1].at(-1);
  return exposed ? FITS[variant][card].on.includes(exposed) : rankOf(card) === KING;
}

/** @type {(position: Position, card: string) => boolean} */
function isNextHome({ foundations }, card) {
  return foundations[suitOf(card)] === rankOf(card) - 1;
}
