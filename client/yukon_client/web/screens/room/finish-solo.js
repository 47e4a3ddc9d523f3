// Carries a race that was not won over to a solo table.

import { movesOf } from "../../game/game.js";
import { isWon } from "../../game/rules.js";
import { Solo } from "../../game/solo.js";
import { api, path } from "../../net/http.js";
import { whileBusy } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";

/** @import { Stay } from "./stay.js" */

/** @type {(stay: Stay, deal: string) => HTMLElement | null} */
export function finishSoloButton(stay, deal) {
  if (!stay.seat || isWon(stay.seat.game.position)) return null;
  const onclick = whileBusy(async () => {
    const layout = await api(path`api/deals/${deal}`);
    if (!stay.seat) return;
    const { game } = stay.seat;
    const solo = Solo.start(game.position.variant, layout, movesOf(game));
    location.hash = `${solo.address}?room=${stay.code}`;
  });
  return h("button", { onclick }, icon("cards"), "Finish it solo");
}
