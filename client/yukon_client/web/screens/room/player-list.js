// Who is in the room, with the evening's totals, and what can be done about each.

import { byTotals } from "../../game/standings.js";
import { field } from "../../ui/controls.js";
import { confirmed, openDialog } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { factLine, plural } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { avatar, playerName } from "../../ui/names.js";

/** @import { Player } from "../../protocol.js" */
/** @import { Stay, View } from "./stay.js" */

/** @type {(stay: Stay) => View} */
export function playerList(stay) {
  const element = h("ul", { class: "players plain-list", tabindex: 0, "aria-label": "Players" });
  return {
    element,
    update(message) {
      if (message?.type === "progress") return;
      const players = [...stay.state.players].sort(byTotals);
      fill(
        element,
        players.map((player) => playerRow(stay, player)),
      );
    },
  };
}

/** @type {(stay: Stay, player: Player) => HTMLElement} */
function playerRow(stay, player) {
  const { state, me } = stay;
  const own = player === me;
  const ready = player.present && player.ready && !player.sitting_out && !stay.raceRunning;
  const notes = [
    player.player === state.host && "Host",
    whereabouts(stay, player),
    player.wins > 0 && plural(player.wins, "win"),
  ];
  const action = {
    id: `player-${player.player}`,
    class: "quiet square",
    "aria-label": own ? "Change your name" : `Options for ${player.name}`,
    onclick: () => (own ? openRename(stay) : openOptions(stay, player)),
  };
  return h(
    "li",
    { class: player.present ? "" : "away" },
    avatar(player),
    h(
      "div",
      null,
      playerName(player, { among: state.players, you: own }),
      h("p", { class: "muted small" }, factLine(...notes)),
    ),
    player.player === state.champion && h("span", { class: "badge gold" }, "Champion"),
    ready &&
      h(
        "span",
        { class: "ready-mark", role: "img", "aria-label": "Ready" },
        icon("check"),
        h("span", null, "Ready"),
      ),
    state.races > 0 &&
      h("strong", { class: "number" }, player.points, h("small", { class: "muted" }, " pts")),
    own || (stay.hosting && !player.removed)
      ? h("button", action, icon(own ? "pencil" : "more"))
      : h("span", { class: "no-action" }),
  );
}

/** @type {(stay: Stay, player: Player) => string | false} */
function whereabouts(stay, player) {
  if (player.removed) return "Removed";
  if (!player.present) return "Away";
  if (player.sitting_out) return "Sitting out";
  return stay.raceRunning && player.in_race && "Racing";
}

/** @param {Stay} stay */
function openRename(stay) {
  const input = h("input", {
    value: stay.me.name,
    required: true,
    maxlength: 200,
    autofocus: true,
  });
  const onsubmit = () => stay.send({ type: "rename", name: input.value });
  openDialog(
    "Change your name",
    h(
      "form",
      { method: "dialog", class: "inline-form", onsubmit },
      field("Your name", input),
      h("button", { class: "primary" }, "Save"),
    ),
  );
  input.select();
}

/** @type {(stay: Stay, player: Player) => void} */
function openOptions(stay, { player, name, kind, present }) {
  const person = kind === "person";
  const remove = async () => {
    const consequence = "They will not be able to join this room again.";
    if (!person || (await confirmed(`Remove ${name}?`, consequence, "Remove"))) {
      stay.send({ type: "remove", player });
    }
  };
  openDialog(
    name,
    h(
      "form",
      { method: "dialog", class: "stack" },
      person &&
        present &&
        h("button", { onclick: () => stay.send({ type: "hand_over", player }) }, "Make host"),
      h("button", { onclick: remove }, "Remove from the room"),
    ),
  );
}
