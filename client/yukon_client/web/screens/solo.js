// `#/solo/VARIANT/DEAL`: the table with no room. Without a deal it finds a winnable one.

import { cardsHidden, cardsHome } from "../game/rules.js";
import { VARIANTS, isVariant } from "../game/variants.js";
import { shareLink } from "../net/server.js";
import { announce } from "../ui/announce.js";
import { copyLink } from "../ui/clipboard.js";
import { whileBusy } from "../ui/controls.js";
import { every, fill, h, setTitle } from "../ui/dom.js";
import { clockTime, dealLabel, plural, raceTime } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { Hints } from "./solo/hints.js";
import { freshGame, gameOn, openNewDeal, sitDown } from "./solo/new-deal.js";
import { Table } from "./table/table.js";

/** @import { Solo } from "../game/solo.js" */

export const styles = ["table.css", "table-wide.css"];

/** @type {import("../router.js").Screen["mount"]} */
export async function mount(root, { params, query, server }, signal) {
  const variant = (params[0] ?? "yukon").toLowerCase();
  if (!isVariant(variant)) throw new Error("The games are Yukon, Russian and Alaska.");
  const solo = await (params[1] ? gameOn(variant, params[1]) : freshGame(variant, "winnable"));
  if (signal.aborted) return;
  if (params[1] !== solo.deal) history.replaceState(null, "", solo.address);

  const title = `${VARIANTS[variant].name} ${dealLabel(solo.deal)}`;
  const counts = h("dl", { class: "counts" });
  const share = () => copyLink(shareLink(server, solo.address));
  const room = query.get("room");
  const side = h(
    "div",
    { class: "solo-side" },
    counts,
    room
      ? h("a", { class: "button compact", href: `#/room/${room}` }, icon("back"), "Back to room")
      : h("button", { class: "compact", onclick: share }, icon("link"), "Link to deal"),
  );
  const hints = new Hints(solo, () => table, signal);
  /** @type {Table} */
  const table = new Table(
    solo,
    {
      variant,
      title,
      status: [],
      side,
      tools: [hints.tool],
      giveUp: {
        label: "New deal",
        icon: "cards",
        key: "n",
        can: () => true,
        run: () => openNewDeal(variant),
      },
      summary: () => `${clockTime(solo.elapsed)} on the clock.`,
      onChange() {
        fill(counts, countsOf(solo));
        hints.refresh();
        if (!solo.live && !table.overlay.hasChildNodes()) congratulate(table, solo, share);
      },
    },
    signal,
  );
  setTitle(title);
  root.append(table.element);
  table.refresh("deal");

  every(200, () => table.clock.show(solo.elapsed), signal);
  solo.runClock(!document.hidden);
  document.addEventListener("visibilitychange", () => solo.runClock(!document.hidden), { signal });
  addEventListener("pagehide", () => solo.runClock(false), { signal });
  signal.addEventListener("abort", () => solo.runClock(false));
}

/** @param {Solo} solo */
function countsOf({ game }) {
  const counts = {
    Moves: game.line.length,
    Hidden: cardsHidden(game.position),
    Home: cardsHome(game.position),
  };
  return Object.entries(counts).map(([name, count]) =>
    h("div", null, h("dt", null, name), h("dd", { class: "number" }, count)),
  );
}

/** @type {(table: Table, solo: Solo, share: () => void) => void} */
function congratulate(table, solo, share) {
  const headline = `Won in ${raceTime(solo.elapsed)}`;
  const next = whileBusy(async () => sitDown(await freshGame(solo.variant, "winnable")));
  announce(headline);
  table.overlay.append(
    h(
      "div",
      { class: "panel stack verdict won" },
      icon("trophy"),
      h("h2", null, headline),
      h(
        "p",
        { class: "muted" },
        plural(solo.game.line.length, "move"),
        solo.hinted && ", with hints",
      ),
      h("button", { class: "primary", onclick: next }, "Next deal"),
      h(
        "div",
        { class: "row" },
        h("button", { class: "compact", onclick: share }, "Link to deal"),
        h("a", { class: "button compact", href: "#/record" }, "Your record"),
      ),
    ),
  );
}
