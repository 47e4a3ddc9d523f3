// The room between races, and for those who are not in the one that runs.

import { VARIANTS } from "../../game/variants.js";
import { announce } from "../../ui/announce.js";
import { fill, h, setTitle } from "../../ui/dom.js";
import { spacedCode } from "../../ui/format.js";
import { headline } from "../../ui/results.js";
import { dailyPanel } from "./daily.js";
import { invitation } from "./invitation.js";
import { nextRace } from "./next-race.js";
import { playersPanel } from "./players.js";
import { resultPanel } from "./result.js";
import { runningRace } from "./running-race.js";
import { settingsPanel } from "./settings.js";

/** @import { Stay, View } from "./stay.js" */

/** @type {(stay: Stay, signal: AbortSignal) => View} */
export function lobbyView(stay, signal) {
  const { daily, variant } = stay.state;
  const title = daily ? `Daily ${VARIANTS[variant].name}` : `Room ${spacedCode(stay.code)}`;
  const result = resultPanel(stay);
  const main = daily
    ? [result, dailyPanel(stay)]
    : [result, runningRace(stay, signal), nextRace(stay, signal), playersPanel(stay)];
  const aside = daily ? [] : [invitation(stay), settingsPanel(stay)];
  /** @param {View[]} views */
  const column = (views) =>
    h(
      "div",
      { class: "stack" },
      views.map((view) => view.element),
    );
  const locked = h("span");
  let announced = "";

  const heading = h("h1", { tabindex: -1 }, title);
  const element = h(
    "div",
    { class: `page room ${daily ? "daily" : ""}` },
    h("div", { class: "row room-title" }, heading, locked, stay.connection.element),
    column(main),
    column(aside),
  );

  setTitle(title);
  return {
    element,
    update(message) {
      for (const view of [...main, ...aside]) view.update(message);
      element.classList.toggle("inviting", stay.hosting && !stay.state.race);
      fill(locked, stay.state.locked && !daily && h("span", { class: "badge" }, "Locked"));
      const { result } = stay.room;
      if (result && result.race !== announced) {
        announced = result.race;
        announce(`The race is over. ${headline(result, stay.me.player)}`);
      }
    },
  };
}
