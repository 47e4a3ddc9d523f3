// The player's own record. Each game is stored under a name of its own and the totals are worked
// out on reading, so two tabs cannot overwrite each other, and damage costs only what it touches.

import { forget, load, namesUnder, save } from "./storage.js";
import { isVariant } from "./variants.js";

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {"solo" | "race"} mode
 * @property {import("../protocol.js").Variant} variant
 * @property {number} at When it began.
 * @property {"open" | "lost" | "won"} outcome
 * @property {number | null} time_ms Of a win without hints.
 * @property {boolean} first Whether it was a race won ahead of at least one rival.
 */

export const RECORD_VERSION = 1;
const FOLDER = `record/${RECORD_VERSION}/`;
const OUTCOMES = ["open", "lost", "won"];

/** @type {Record<keyof Entry, (value: any) => boolean>} */
const FIELDS = {
  id: (value) => typeof value === "string" && /^[\w-]{1,64}$/.test(value),
  mode: (value) => value === "solo" || value === "race",
  variant: isVariant,
  at: (value) => Number.isSafeInteger(value) && value >= 0,
  outcome: (value) => OUTCOMES.includes(value),
  time_ms: (value) => value === null || (Number.isSafeInteger(value) && value >= 0),
  first: (value) => typeof value === "boolean",
};

/** The first field that keeps a value from being an entry. @param {any} value */
export const faultyField = (value) =>
  Object.entries(FIELDS).find(([name, isValid]) => !isValid(value?.[name]))?.[0];

/** The games, oldest first, and how many could not be read. */
export function readRecord() {
  const stored = namesUnder(FOLDER).map(load);
  /** @type {Entry[]} */
  const entries = stored.filter((value) => !faultyField(value));
  return { entries: entries.sort((a, b) => a.at - b.at), damaged: stored.length - entries.length };
}

/** @type {(id: string) => Entry | null} */
export function recorded(id) {
  const entry = load(FOLDER + id);
  return faultyField(entry) ? null : entry;
}

/**
 * Adds a game or brings it up to date. A game never goes back from won to open.
 * @param {Entry} entry
 * @returns {boolean} Whether it will outlast the page.
 */
export function record({ id, mode, variant, at, outcome, time_ms, first }) {
  const old = recorded(id);
  if (old && OUTCOMES.indexOf(old.outcome) > OUTCOMES.indexOf(outcome)) return true;
  const entry = { id, mode, variant, at, outcome, time_ms, first: first || Boolean(old?.first) };
  return save(FOLDER + id, entry);
}

/**
 * Adds all of the games, or none when they cannot all be kept.
 * @param {Entry[]} entries
 */
export function recordAll(entries) {
  const before = new Map(entries.map(({ id }) => [id, recorded(id)]));
  if (entries.every(record)) return true;
  for (const id of before.keys()) forget(FOLDER + id);
  for (const old of before.values()) if (old) record(old);
  return false;
}

export function resetRecord() {
  namesUnder(FOLDER).forEach(forget);
}

/** @param {Entry[]} entries Oldest first. */
export function totals(entries) {
  const wins = entries.filter((entry) => entry.outcome === "won");
  // The game being played has not broken the streak yet. One that was left for another has.
  const decided = entries.at(-1)?.outcome === "open" ? entries.slice(0, -1) : entries;
  let [streak, bestStreak] = [0, 0];
  for (const { outcome } of decided) {
    streak = outcome === "won" ? streak + 1 : 0;
    bestStreak = Math.max(bestStreak, streak);
  }
  const times = wins.flatMap((entry) => entry.time_ms ?? []).sort((a, b) => a - b);
  const firsts = wins.filter((entry) => entry.first).length;
  return { played: entries.length, won: wins.length, firsts, streak, bestStreak, times };
}
