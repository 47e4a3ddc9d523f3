// The rows of a leaderboard.

import { identity } from "../../game/identity.js";
import { h } from "../../ui/dom.js";
import { dateTime, raceTime } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { avatar, playerName } from "../../ui/names.js";
import { medal } from "../../ui/results.js";
import { slideTo } from "../../ui/sliding.js";

/** @import { LeaderboardRow } from "../../protocol.js" */

/** @param {boolean} rated Whether the rows hold ratings, not times. */
export function rankingTable(rated) {
  const body = h("tbody");
  const element = h(
    "table",
    { class: "ranking", hidden: true },
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        h("th", { class: "rank" }, "Rank"),
        h("th", null, "Player"),
        h("th", { class: "detail number" }, rated ? "Races" : "When"),
        h("th", { class: "value number" }, rated ? "Rating" : "Time"),
      ),
    ),
    body,
  );
  /** @type {(rows: LeaderboardRow[], sought: string | null) => void} */
  const show = (rows, sought) => {
    element.hidden = !rows.length;
    slideTo(
      body,
      rows.map((row) => rankingRow(row, rows, sought)),
    );
  };
  return { element, show };
}

/**
 * A win's time, which opens its replay.
 * @param {{ race: string | null, player: string, time_ms: number | null }} win
 */
export const replayLink = ({ race, player, time_ms }) =>
  h(
    "a",
    { class: "time number", href: `#/replay/${race}/${player}`, title: "Watch the replay" },
    raceTime(time_ms ?? 0),
    icon("play"),
  );

/** @type {(row: LeaderboardRow, among: LeaderboardRow[], sought: string | null) => HTMLElement} */
function rankingRow(row, among, sought) {
  const you = row.player === identity.player;
  return h(
    "tr",
    { "data-key": row.player, class: row.player === sought ? "own sought" : you && "own" },
    h("td", { class: "rank" }, medal(row.rank)),
    h(
      "td",
      null,
      h(
        "a",
        { class: "who", id: `ranked-${row.player}`, href: `#/player/${row.player}` },
        avatar(row),
        playerName(row, { among, you }),
      ),
    ),
    h("td", { class: "detail number muted" }, row.at === null ? row.races : dateTime(row.at)),
    h(
      "td",
      { class: "value number" },
      row.rating ?? replayLink(row),
      row.provisional && h("small", { class: "muted" }, " provisional"),
    ),
  );
}
