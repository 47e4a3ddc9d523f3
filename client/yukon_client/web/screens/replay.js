// `#/replay/RACE` and `#/replay/RACE/PLAYER`: a finished race, move by move, with its review.

import { dealt, turnUpFrom } from "../game/game.js";
import { VARIANTS } from "../game/variants.js";
import { api, path } from "../net/http.js";
import { shareLink } from "../net/server.js";
import { copyLink } from "../ui/clipboard.js";
import { h, setTitle } from "../ui/dom.js";
import { dateTime, factLine } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { dealFacts } from "../ui/results.js";
import { dealPanel } from "./replay/deal.js";
import { racerList } from "./replay/racers.js";
import { Theatre } from "./replay/theatre.js";

/** @import { Layout, Result, ServerInfo } from "../protocol.js" */

export const styles = ["replay.css", "transport.css"];

/** @type {import("../router.js").Screen["mount"]} */
export async function mount(root, { params: [race, player], server }, signal) {
  if (!race) throw new Error("This link is cut short.");
  /** @type {Result} */
  const result = await api(path`api/races/${race}`);
  /** @type {Layout | null} */
  const layout = result.deal ? await api(path`api/deals/${result.deal}`) : null;
  if (signal.aborted) return;
  setTitle("Replay");
  const page = h("div", { class: "page replay" }, heading(result, server));
  root.append(page);
  if (!layout) return page.append(stillSecret(result), racerList(result).element);

  const deal = { start: dealt(result.variant, layout.columns), turnUp: turnUpFrom(layout.columns) };
  const theatre = new Theatre(result, deal, signal);
  page.append(...theatre.elements, dealPanel(result, layout.deal, deal, signal));
  await theatre.open(player);
}

/** @type {(result: Result, server: ServerInfo) => HTMLElement} */
function heading(result, server) {
  const onclick = () => copyLink(shareLink(server, location.hash));
  return h(
    "header",
    null,
    h("h1", null, `${VARIANTS[result.variant].name} replay`),
    h("p", { class: "muted small" }, factLine(dateTime(result.starts_at), dealFacts(result))),
    h("button", { class: "compact", onclick }, icon("link"), "Copy link"),
  );
}

/** @param {Result} result */
const stillSecret = ({ secret_until }) =>
  h(
    "p",
    { class: "note" },
    h("strong", null, "This daily deal is still secret. "),
    `Others may yet race it, so its replay and review open on ${dateTime(secret_until ?? 0)}.`,
  );
