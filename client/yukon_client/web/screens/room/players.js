// The room's players: a panel in the lobby, and a dialog at the table.

import { openDialog } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { plural } from "../../ui/format.js";
import { STRENGTHS } from "../entry.js";
import { playerList } from "./player-list.js";
import { lockSwitch, sitOutSwitch } from "./switches.js";

/** @import { Stay, View } from "./stay.js" */

/** @type {(stay: Stay) => View} */
export function playersPanel(stay) {
  const heading = h("div", { class: "row spread" });
  const list = playerList(stay);
  const bots = h(
    "div",
    { class: "row add-bots", role: "group", "aria-label": "Add a bot" },
    h("span", { class: "muted small" }, "Add a bot"),
    STRENGTHS.map(([strength, label]) =>
      h(
        "button",
        { class: "compact", onclick: () => stay.send({ type: "add_bot", strength }) },
        label,
      ),
    ),
  );
  const sitOut = sitOutSwitch(stay);
  const element = h(
    "section",
    { class: "panel stack" },
    heading,
    list.element,
    bots,
    sitOut.element,
  );

  /** @type {View["update"]} */
  function update(message) {
    if (message?.type === "progress") return;
    const { players, races } = stay.state;
    fill(
      heading,
      h("h2", null, plural(players.length, "player")),
      races > 0 && h("span", { class: "muted small" }, `Totals after ${plural(races, "race")}`),
    );
    bots.hidden = !stay.hosting || stay.raceRunning;
    for (const view of [list, sitOut]) view.update(message);
  }
  return { element, update };
}

/** Lets a host who is racing lock the room, remove a player or hand over. @param {Stay} stay */
export function playersDialog(stay) {
  const [list, lock] = [playerList(stay), lockSwitch(stay)];

  /** @type {View["update"]} */
  function update(message) {
    if (!list.element.isConnected) return;
    lock.element.hidden = !stay.hosting;
    for (const view of [list, lock]) view.update(message);
  }
  function open() {
    openDialog("Players", lock.element, list.element);
    update(null);
  }
  return { open, update };
}
