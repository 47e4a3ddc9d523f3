// The boards that a variant has: their names in an address, and what a reader is told of them.

import { dealLabel } from "../../ui/format.js";

const DAY_MS = 86_400_000;
const WEEK_MS = 7 * DAY_MS;
const RANKED = "Each player's fastest win in a ranked race, which is one on a secret deal.";

/**
 * By the first word of a board's lasting name. `current` names the board that is open now.
 * @type {Record<string, { current: string, tab: string, about: string }>}
 */
export const KINDS = {
  fastest: { current: "fastest", tab: "Ever", about: RANKED },
  day: { current: "today", tab: "Today", about: RANKED },
  week: { current: "week", tab: "Week", about: RANKED },
  rating: {
    current: "rating",
    tab: "Rating",
    about: "Skill, from ranked races between two or more people. It is provisional at first.",
  },
  daily: {
    current: "daily",
    tab: "Daily",
    about: "One secret deal for everyone, all day. Only the first attempt counts.",
  },
  deal: {
    current: "deal",
    tab: "Deal",
    about: "Wins in races on one deal. This is a practice board: anyone may have studied the deal.",
  },
};

/** @param {string} board Such as `today` or `day-2026-12-25`. */
export const kindOf = (board) => (board === "today" ? "day" : board.split("-")[0]);

/** @type {(variant: string, board: string) => string} */
export const boardLink = (variant, board) =>
  `#/leaderboards/${variant}/${encodeURIComponent(board)}`;

/** @param {string} board A lasting name. */
export function titleOf(board) {
  const kind = kindOf(board);
  if (kind === "fastest") return "Fastest ever";
  if (kind === "rating") return "Rating";
  if (kind === "deal") return `Deal ${dealLabel(board.slice("deal-".length))}`;
  const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeZone: "UTC" });
  const start = startOf(board);
  if (kind === "week") return `Fastest of ${dates.formatRange(start, start + 6 * DAY_MS)}`;
  return `${kind === "day" ? "Fastest of" : "Daily deal of"} ${dates.format(start)}`;
}

/**
 * The board of the day or week before (-1) or after (1). Null for a board that has no date.
 * @type {(board: string, step: number) => string | null}
 */
export function neighbour(board, step) {
  const kind = kindOf(board);
  if (kind === "week") return weekOf(startOf(board) + step * WEEK_MS);
  if (kind !== "day" && kind !== "daily") return null;
  return `${kind}-${new Date(startOf(board) + step * DAY_MS).toISOString().slice(0, 10)}`;
}

/** Whether a dated board's time was over before this day. @type {(board: string, day: string) => boolean} */
export const isPast = (board, day) => startOf(neighbour(board, 1) ?? board) <= Date.parse(day);

/** Midnight, in UTC, of a dated board's first day. @param {string} board */
function startOf(board) {
  const date = board.slice(board.indexOf("-") + 1);
  const [year, week] = date.split("-W").map(Number);
  return week ? firstMonday(year) + (week - 1) * WEEK_MS : Date.parse(date);
}

/** An ISO week belongs to the year of its Thursday. @param {number} monday */
function weekOf(monday) {
  const year = new Date(monday + 3 * DAY_MS).getUTCFullYear();
  const week = (monday - firstMonday(year)) / WEEK_MS + 1;
  return `week-${year}-W${String(week).padStart(2, "0")}`;
}

/** A year's first ISO week is the one with 4 January in it. @param {number} year */
function firstMonday(year) {
  const fourth = new Date(Date.UTC(year, 0, 4));
  return fourth.getTime() - ((fourth.getUTCDay() + 6) % 7) * DAY_MS;
}
