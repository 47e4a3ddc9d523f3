// The racers behind the leaders, in as many columns as it takes to show them all at once.

import { TOP_SCORE } from "../../game/rules.js";
import { h } from "../../ui/dom.js";
import { playerName } from "../../ui/names.js";

/** @import { Named } from "../../ui/names.js" */

/** @typedef {Named & { place: number, best: number, status: string, figure: string }} Cell */

/** How much smaller a list of this many names must be drawn to fit. @param {number} count */
export const densityOf = (count) => (count > 54 ? "dense" : count > 20 ? "tight" : "loose");

/** @type {(cells: Cell[], among: Named[]) => HTMLElement | null} */
export function pack(cells, among) {
  if (!cells.length) return null;
  return h(
    "ol",
    { class: "pack plain-list", "aria-label": "Others", "data-density": densityOf(cells.length) },
    cells.map((cell) =>
      h(
        "li",
        { "data-status": cell.status, "--share": cell.best / TOP_SCORE },
        h("span", { class: "number" }, cell.place),
        playerName(cell, { among }),
        h("strong", { class: "number" }, cell.figure),
      ),
    ),
  );
}
