// Times, counts and names of things, as players read them.

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th" };

/** A running clock: 2:31, 1:02:31. @param {number} ms */
export function clockTime(ms) {
  const seconds = Math.floor(Math.max(0, ms) / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (/** @type {number} */ n) => String(n).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

/** A finishing time: 2:31.4. @param {number} ms */
export const raceTime = (ms) => `${clockTime(ms)}.${Math.floor(ms / 100) % 10}`;

/** A setting: 45 s, 15 min, 2 h. @param {number} seconds */
export function duration(seconds) {
  if (seconds < 60 || seconds % 60) return `${seconds} s`;
  return seconds % 3600 ? `${seconds / 60} min` : `${seconds / 3600} h`;
}

/** An instant, in the reader's own zone and language. @param {number} at */
export const dateTime = (at) =>
  new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** 1st, 22nd. @param {number} place */
export const ordinal = (place) => place + SUFFIXES[ORDINALS.select(place)];

/** 1 move, 2 moves. @type {(count: number, noun: string) => string} */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** A deal's number, or the start of its seed. @param {string} deal */
export const dealLabel = (deal) => (deal.length === 32 ? `${deal.slice(0, 8)}…` : `#${deal}`);

/** A room's code in two halves, to be read aloud. @param {string} code */
export function spacedCode(code) {
  const half = Math.ceil(code.length / 2);
  return `${code.slice(0, half)} ${code.slice(half)}`;
}

/** Those of the facts that apply, on one line. @param {(string | false | null | 0 | undefined)[]} facts */
export const factLine = (...facts) => facts.filter(Boolean).join(" · ");
