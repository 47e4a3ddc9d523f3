// What stands around a race: who has gathered, the way in, and the evening's totals.

import { byTotals } from "../../game/standings.js";
import { nextRacers } from "../../net/room.js";
import { qrSource, shareLink } from "../../net/server.js";
import { h } from "../../ui/dom.js";
import { factLine, plural, spacedCode } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { avatar, playerName } from "../../ui/names.js";
import { densityOf } from "./pack.js";

/** @import { Player, RoomState, ServerInfo } from "../../protocol.js" */

const TOTALS_SHOWN = 8;

/** @param {Player[]} players */
export function readiness(players) {
  const racers = nextRacers(players);
  const ready = racers.filter((player) => player.ready).length;
  return racers.length ? `${ready} of ${racers.length} ready` : "Waiting for players";
}

/** @param {RoomState} state */
export function gathering({ players, phase }) {
  const racers = nextRacers(players);
  return h(
    "div",
    { class: "gathering" },
    h("h2", null, phase === "dealing" ? "Finding a deal…" : readiness(players)),
    h(
      "ul",
      {
        class: "plain-list",
        "aria-label": "Players",
        "data-density": densityOf(racers.length * 2),
      },
      racers.map((player) =>
        h(
          "li",
          { class: player.ready && "ready" },
          avatar(player),
          playerName(player, { among: players }),
          player.ready && [icon("check"), h("span", { class: "visually-hidden" }, "ready")],
        ),
      ),
    ),
  );
}

/** @type {(server: ServerInfo, code: string, locked: boolean) => HTMLElement} */
export function wayIn(server, code, locked) {
  if (locked) return h("p", { class: "way-in" }, icon("lock"), "The room is locked");
  const link = shareLink(server, `#/room/${code}`);
  const { host, pathname } = new URL(link);
  return h(
    "section",
    { class: "way-in", "aria-label": "Join" },
    h("img", { src: qrSource(link), alt: "QR code to join the room" }),
    h("p", null, "Join at ", h("b", null, host + pathname.replace(/\/$/, ""))),
    h("strong", null, spacedCode(code)),
  );
}

/** @param {RoomState} state */
export function totals({ players, races, settings, champion }) {
  if (!races) return null;
  const rows = players.filter((player) => player.points || !player.sitting_out).sort(byTotals);
  const facts = [
    plural(races, "race"),
    settings.first_to && `first to ${plural(settings.first_to, "win")}`,
    rows.length > TOTALS_SHOWN && `top ${TOTALS_SHOWN}`,
  ];
  return h(
    "section",
    { class: "totals" },
    h("h2", null, "Totals"),
    h("p", null, factLine(...facts)),
    h(
      "table",
      null,
      h(
        "thead",
        null,
        h(
          "tr",
          null,
          h("th", null, "Player"),
          ["Wins", "Points"].map((text) => h("th", { class: "number" }, text)),
        ),
      ),
      h(
        "tbody",
        null,
        rows
          .slice(0, TOTALS_SHOWN)
          .map((player) =>
            h(
              "tr",
              { class: player.player === champion && "champion" },
              h("td", null, playerName(player, { among: players })),
              h("td", { class: "number" }, player.wins),
              h("td", { class: "number" }, h("strong", null, player.points)),
            ),
          ),
      ),
    ),
  );
}
