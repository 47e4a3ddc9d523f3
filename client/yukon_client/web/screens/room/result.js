// The last race's result, and where it leads: the replay, the review, a challenge, a file.

import { leadersAndNeighbours } from "../../game/standings.js";
import { VARIANTS } from "../../game/variants.js";
import { path } from "../../net/http.js";
import { shareLink } from "../../net/server.js";
import { copyLink } from "../../ui/clipboard.js";
import { fill, h } from "../../ui/dom.js";
import { dateTime, factLine, plural } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { playerName } from "../../ui/names.js";
import { ENDINGS, canBeRaced, dealFacts, headline, medal, outcome } from "../../ui/results.js";
import { finishSoloButton } from "./finish-solo.js";

/** @import { Result, ResultRow } from "../../protocol.js" */
/** @import { Stay, View } from "./stay.js" */

const ROWS_AT_FIRST = 10;

/** @type {(stay: Stay) => View} */
export function resultPanel(stay) {
  const element = h("section", { class: "panel stack result", "aria-label": "Result" });
  let everyone = false;
  const showAll = () => {
    everyone = true;
    update();
  };

  function update() {
    const { room, state, me } = stay;
    const { result } = room;
    element.hidden = !result;
    if (!result) return fill(element);
    const own = result.rows.find((row) => row.player === me.player);
    const rows = everyone
      ? result.rows
      : leadersAndNeighbours(result.rows, me.player, ROWS_AT_FIRST);
    const champion = room.player(state.champion);
    const triumph = own?.place === 1 && own.status === "won";
    fill(
      element,
      h(
        "div",
        { class: `result-head ${triumph ? "won" : ""}` },
        icon(triumph ? "trophy" : "flag"),
        h(
          "div",
          null,
          h("h2", null, headline(result, me.player)),
          h(
            "p",
            { class: "muted small" },
            factLine(VARIANTS[result.variant].name, dealFacts(result)),
          ),
        ),
      ),
      champion &&
        h(
          "p",
          { class: "note" },
          h("strong", null, h("bdi", null, champion.name), " is the champion."),
          " The totals start again with the next race.",
        ),
      own?.unranked && h("p", { class: "note" }, own.unranked),
      resultTable(stay, result, rows),
      rows.length < result.rows.length &&
        h("button", { class: "compact", onclick: showAll }, `Show all ${result.rows.length}`),
      result.deal ? waysOn(stay, result, result.deal, own) : stillSecret(result),
      !result.daily && downloads(stay.code),
    );
  }
  return { element, update };
}

/** @type {(stay: Stay, result: Result, rows: ResultRow[]) => HTMLElement} */
function resultTable({ me }, result, rows) {
  /** @param {ResultRow} row */
  const links = (row) => {
    const { player, name, erased } = row;
    /** @type {(route: string, label: string, picture: "play" | "bolt") => HTMLElement} */
    const link = (route, label, picture) =>
      h(
        "a",
        {
          class: "button quiet compact",
          href: `#/${route}/${result.race}/${player}`,
          title: label,
          "aria-label": `${label}: ${name}`,
        },
        icon(picture),
        h("span", null, label),
      );
    if (!result.deal || erased) return [];
    return [
      canBeRaced(row) && link("against", "Race this", "bolt"),
      link("replay", "Review", "play"),
    ];
  };
  const head = h(
    "tr",
    { class: "visually-hidden" },
    ["Place", "Racer", "Time or score", "Links"].map((text) => h("th", null, text)),
  );
  const body = rows.map((row) =>
    h(
      "tr",
      { class: row.player === me.player ? "own" : "" },
      h("td", null, medal(row.place)),
      h("td", { class: "racer" }, playerName(row, { among: result.rows })),
      h(
        "td",
        { class: "number" },
        h("strong", null, outcome(row)),
        h("small", { class: "muted" }, ENDINGS[row.status] ?? plural(row.moves, "move")),
      ),
      h("td", { class: "number links" }, links(row)),
    ),
  );
  return h("table", null, h("thead", null, head), h("tbody", null, body));
}

/** @type {(stay: Stay, result: Result, deal: string, own?: ResultRow) => HTMLElement} */
function waysOn(stay, { race }, deal, own) {
  const run = own ? `${race}/${own.player}` : race;
  const challenge = () => copyLink(shareLink(stay.server, `#/against/${run}`));
  return h(
    "div",
    { class: "row" },
    h(
      "a",
      { class: "button", href: `#/replay/${run}` },
      icon("play"),
      own ? "Replay and review" : "Replay",
    ),
    own &&
      canBeRaced(own) &&
      h("button", { onclick: challenge }, icon("link"), "Copy “race this” link"),
    finishSoloButton(stay, deal),
  );
}

/** @param {Result} result */
function stillSecret({ secret_until }) {
  const when = secret_until ? `on ${dateTime(secret_until)}` : "later";
  return h(
    "p",
    { class: "muted small" },
    `Others are still racing this deal. Its replay and review open ${when}.`,
  );
}

/** @param {string} code */
function downloads(code) {
  /** @param {string} format */
  const link = (format) =>
    h(
      "a",
      { href: path`api/rooms/${code}/results?format=${format}`, download: true },
      format.toUpperCase(),
    );
  return h(
    "p",
    { class: "muted small" },
    "Download this room's results as ",
    link("csv"),
    " or ",
    link("json"),
    ".",
  );
}
