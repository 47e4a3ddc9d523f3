// The racers' progress: the leaders, and the player's own neighbours.

import { TOP_SCORE } from "../../game/rules.js";
import { leadersAndNeighbours, standings } from "../../game/standings.js";
import { fill, h } from "../../ui/dom.js";
import { ordinal } from "../../ui/format.js";
import { playerHue, playerName } from "../../ui/names.js";
import { ENDINGS, figureOf } from "../../ui/results.js";

/** @import { Standing } from "../../game/standings.js" */
/** @import { Stay } from "./stay.js" */

const MOST_LANES = 12;

/**
 * @param {Stay} stay
 * @param {AbortSignal} signal
 */
export function lanes(stay, signal) {
  const element = h("ol", { class: "lanes plain-list", "aria-label": "Standings" });
  /** Lanes are kept, so that their bars grow smoothly. @type {Map<string, HTMLElement>} */
  let shown = new Map();
  let space = 0;

  function update() {
    space ||= spaceIn(element);
    const all = standings(stay.room.progress.values());
    const rows = leadersAndNeighbours(all, stay.me.player, space);
    shown = new Map(
      rows.map(({ player }) => [player, shown.get(player) ?? h("li", { class: "lane" })]),
    );
    for (const [i, row] of rows.entries()) {
      const lane = /** @type {HTMLElement} */ (shown.get(row.player));
      lane.classList.toggle("after-gap", i > 0 && all.indexOf(row) > all.indexOf(rows[i - 1]) + 1);
      draw(lane, row, stay);
    }
    fill(element, [...shown.values()]);
  }
  const sizes = new ResizeObserver(() => {
    space = spaceIn(element);
    update();
  });
  sizes.observe(element);
  signal.addEventListener("abort", () => sizes.disconnect());
  return { element, update };
}

/** How many lanes fit. Without a `--lane-height` the list grows to hold them. @param {Element} list */
function spaceIn(list) {
  const height = parseFloat(getComputedStyle(list).getPropertyValue("--lane-height"));
  return Math.min(
    MOST_LANES,
    height ? Math.max(2, Math.floor(list.clientHeight / height)) : Infinity,
  );
}

/** @type {(lane: HTMLElement, row: Standing, stay: Stay) => void} */
function draw(lane, row, { room, state, me }) {
  const who = room.player(row.player);
  const away = row.status === "racing" && who?.present === false;
  lane.dataset.status = row.status;
  lane.classList.toggle("own", row.player === me.player);
  lane.style.setProperty("--hue", String(playerHue(row.player)));
  lane.style.setProperty("--share", String(row.best / TOP_SCORE));
  fill(
    lane,
    h("span", { class: "lane-place number" }, row.place),
    who && playerName(who, { among: state.players, you: who === me }),
    h("span", { class: "lane-note" }, away ? "Away" : ENDINGS[row.status]),
    h("span", { class: "lane-score number" }, figureOf(row)),
  );
}

/** "3rd of 12". @param {Stay} stay */
export function ownPlace({ room, me }) {
  const rows = standings(room.progress.values());
  const own = rows.find((row) => row.player === me.player);
  return own ? `${ordinal(own.place)} of ${rows.length}` : "";
}
