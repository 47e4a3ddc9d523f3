// The record's totals for solo games or for races, with a column for each variant.

import { totals } from "../../game/record.js";
import { VARIANTS, VARIANT_IDS } from "../../game/variants.js";
import { h } from "../../ui/dom.js";
import { raceTime } from "../../ui/format.js";

/** @import { Entry } from "../../game/record.js" */

/** @type {(title: string, mode: Entry["mode"], entries: Entry[]) => HTMLElement} */
export function recordTable(title, mode, entries) {
  const columns = VARIANT_IDS.map((id) =>
    totals(entries.filter((e) => e.mode === mode && e.variant === id)),
  );
  /** @type {(label: string, value: (of: ReturnType<typeof totals>) => string | number) => HTMLElement} */
  const row = (label, value) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, label),
      columns.map((of) => h("td", { class: "number" }, of.played ? value(of) : "–")),
    );
  /** @type {(label: string, rank: number) => HTMLElement} */
  const time = (label, rank) =>
    row(label, ({ times }) => (rank in times ? raceTime(times[rank]) : "–"));
  const names = VARIANT_IDS.map((id) =>
    h("th", { scope: "col", class: "number" }, VARIANTS[id].name),
  );
  return h(
    "section",
    { class: "panel stack" },
    h("h2", null, title),
    h(
      "table",
      { "aria-label": title },
      h("thead", null, h("tr", null, h("td"), names)),
      h(
        "tbody",
        null,
        row("Played", ({ played }) => played),
        row("Won", ({ won }) => won),
        row("Win rate", ({ won, played }) => `${Math.round((100 * won) / played)}%`),
        mode === "race" && row("Came first", ({ firsts }) => firsts),
        row("Streak", ({ streak }) => streak),
        row("Best streak", ({ bestStreak }) => bestStreak),
        time("Best time", 0),
        time("2nd best", 1),
        time("3rd best", 2),
      ),
    ),
    h(
      "p",
      { class: "muted small" },
      mode === "solo"
        ? "A game counts from its first move. A win with hints sets no time."
        : "A race counts as won when you bring every card home, in whatever place.",
    ),
  );
}
