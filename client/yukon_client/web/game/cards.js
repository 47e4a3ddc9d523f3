// Cards, moves and their text forms: `TD`, `7D>3`, `AS>F`.

/**
 * @typedef {number | "F"} Place A column from 1 to 7, or the foundations.
 *
 * @typedef {object} Position What a player can see.
 * @property {import("../protocol.js").Variant} variant
 * @property {string[][]} columns Each from its base to its exposed card.
 * @property {Record<string, number>} foundations How many cards of each suit are home.
 */

const RANKS = "A23456789TJQK";
export const SUITS = ["C", "D", "H", "S"];
export const COLUMNS = [1, 2, 3, 4, 5, 6, 7];
export const KING = 13;
export const FACE_DOWN = "??";

/** @type {Record<string, string>} */
export const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
/** @type {Record<string, string>} */
const SYMBOLS = { C: "♣", D: "♦", H: "♥", S: "♠" };
/** @type {Record<string, string>} */
const RANK_NAMES = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };

/** @param {string} card */
export const rankOf = (card) => RANKS.indexOf(card[0]) + 1;

/** @param {string} card */
export const suitOf = (card) => card[1];

/** @type {(rank: number, suit: string) => string} */
export const cardOf = (rank, suit) => RANKS[rank - 1] + suit;

/** As players write it: 10♦. @param {string} card */
export const cardLabel = (card) => card[0].replace("T", "10") + SYMBOLS[suitOf(card)];

/** As it is read aloud: Queen of hearts. @param {string} card */
export const cardName = (card) => `${RANK_NAMES[card[0]] ?? card[0]} of ${SUIT_NAMES[card[1]]}`;

/** @type {(card: string, to: Place) => string} */
export const moveOf = (card, to) => `${card}>${to}`;

/** @type {(move: string) => { card: string, to: Place }} */
export const readMove = (move) => ({
  card: move.slice(0, 2),
  to: move[3] === "F" ? "F" : Number(move[3]),
});

/** @param {Place} place */
export const placeName = (place) => (place === "F" ? "its foundation" : `column ${place}`);

/**
 * "7♦ to column 3", or with `cardName` "7 of diamonds to column 3".
 * @param {string} move
 */
export function moveLabel(move, name = cardLabel) {
  const { card, to } = readMove(move);
  return `${name(card)} to ${placeName(to)}`;
}
