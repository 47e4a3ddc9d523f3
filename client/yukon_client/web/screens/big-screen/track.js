// A running race: a lane for each of the leaders, and the rest of a large field in small cells.

import { TOP_SCORE } from "../../game/rules.js";
import { standings } from "../../game/standings.js";
import { announce } from "../../ui/announce.js";
import { fill, h } from "../../ui/dom.js";
import { clockTime, plural } from "../../ui/format.js";
import { playerHue, playerName } from "../../ui/names.js";
import { ENDINGS, figureOf, medal } from "../../ui/results.js";
import { slideTo } from "../../ui/sliding.js";
import { Lead } from "./lead.js";
import { pack } from "./pack.js";

/** @import { Standing } from "../../game/standings.js" */
/** @import { Room } from "../../net/room.js" */
/** @import { Player, RoomState } from "../../protocol.js" */

/** @typedef {Standing & Player} Racer */

const MOST_LANES = 8;
const LANES_ABOVE_A_PACK = 5;

/** Follows one race. @param {Room} room */
export function track(room) {
  const list = h("ol", { class: "track plain-list", "aria-label": "Standings" });
  const others = h("div");
  const news = h("p", { class: "news" });
  const lead = new Lead();
  /** Lanes are kept, so that their bars grow smoothly. @type {Map<string, Lane>} */
  let lanes = new Map();

  /** @param {RoomState} state */
  function update(state) {
    const players = new Map(state.players.map((player) => [player.player, player]));
    const racers = standings(room.progress.values()).flatMap((row) => {
      const player = players.get(row.player);
      return player ? [{ ...player, ...row }] : [];
    });
    const leaders = racers.slice(0, racers.length > MOST_LANES ? LANES_ABOVE_A_PACK : MOST_LANES);
    lanes = new Map(leaders.map(({ player }) => [player, lanes.get(player) ?? new Lane(player)]));
    slideTo(
      list,
      [...lanes.values()].map((lane, i) => lane.show(leaders[i], racers)),
    );
    list.dataset.size = racers.length > MOST_LANES ? "crowd" : racers.length > 5 ? "many" : "few";
    const rest = racers.slice(leaders.length).map((row) => ({ ...row, figure: figureOf(row) }));
    fill(others, pack(rest, racers));
    const changed = lead.follow(racers);
    if (racers.length > 1) fill(news, ...newsOf(lead, racers));
    if (changed && racers.length > 1) announce(news.firstChild?.textContent ?? "");
  }
  return { element: h("div", { class: "running" }, list, others, news), update };
}

class Lane {
  #place = h("span");
  #bar = h("span", { class: "bar" });
  #label = h("span", { class: "label" });
  #figure = h("strong", { class: "figure number" });
  #element;

  /** @param {string} player */
  constructor(player) {
    this.#element = h(
      "li",
      { "data-key": player, "--hue": playerHue(player) },
      this.#place,
      h("span", { class: "course" }, this.#bar, this.#label),
      this.#figure,
    );
  }

  /** @type {(racer: Racer, among: Racer[]) => HTMLElement} */
  show(racer, among) {
    this.#element.dataset.status = racer.status;
    this.#element.style.setProperty("--share", String(racer.best / TOP_SCORE));
    // Before anyone has scored all share the first place, which is no reason for a medal.
    fill(this.#place, racer.best ? medal(racer.place) : h("span", { class: "medal" }));
    fill(this.#label, playerName(racer, { among }), h("small", null, noteOf(racer)));
    fill(
      this.#figure,
      figureOf(racer),
      racer.status !== "won" && h("small", null, `/${TOP_SCORE}`),
    );
    return this.#element;
  }
}

/** @param {Racer} racer */
function noteOf({ status, present, home, hidden }) {
  if (status === "won") return "Finished";
  return ENDINGS[status] ?? (present ? `${home} home · ${hidden} hidden` : "Away");
}

/** @type {(lead: Lead, racers: Racer[]) => import("../../ui/dom.js").Child[]} */
function newsOf({ leader, overtaken, since, changes }, racers) {
  const [first, second] = [leader, overtaken].map((id) => racers.find((r) => r.player === id));
  if (!first) return [];
  const name = (/** @type {Racer} */ racer) => h("bdi", null, racer.name);
  const told =
    first.status === "won"
      ? [name(first), " finishes first"]
      : second
        ? [name(first), " takes the lead from ", name(second), ` at ${clockTime(since)}`]
        : [name(first), " leads"];
  return [h("strong", null, told), changes > 0 && h("span", null, plural(changes, "lead change"))];
}
