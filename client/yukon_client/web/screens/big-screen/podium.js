// A finished race: the first three on a podium, and everyone else below it.

import { h } from "../../ui/dom.js";
import { raceTime } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { avatar, playerName } from "../../ui/names.js";
import { headline, outcome } from "../../ui/results.js";
import { densityOf, pack } from "./pack.js";

/** @import { Player, Result } from "../../protocol.js" */

const STEPS = 3;

/** @type {(result: Result, champion?: Player) => HTMLElement} */
export function podium(result, champion) {
  const { rows } = result;
  const rest = rows.slice(STEPS).map((row) => ({
    ...row,
    figure: row.time_ms === null ? `${row.best}` : raceTime(row.time_ms),
  }));
  return h(
    "div",
    { class: "finished", "data-density": densityOf(rest.length) },
    champion
      ? h(
          "h2",
          { class: "champion" },
          icon("trophy"),
          h("span", null, h("bdi", null, champion.name), " is the champion"),
        )
      : h("h2", null, headline(result, "")),
    h(
      "ol",
      { class: "podium plain-list", "aria-label": "Podium" },
      rows
        .slice(0, STEPS)
        .map((row) =>
          h(
            "li",
            { "data-place": row.place },
            avatar(row),
            playerName(row, { among: rows }),
            h(
              "span",
              { class: "step number" },
              h("strong", null, row.place),
              h("span", null, outcome(row)),
            ),
          ),
        ),
    ),
    pack(rest, rows),
  );
}
