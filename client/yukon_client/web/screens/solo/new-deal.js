// The ways to come by a solo game. The browser never shuffles: the server gives each layout.

import { Solo } from "../../game/solo.js";
import { VARIANT_CHOICES } from "../../game/variants.js";
import { api, askSolver, path } from "../../net/http.js";
import { errorLine, field, segmented, whileBusy } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";

/** @import { NewDeal, Variant } from "../../protocol.js" */

/** @type {(variant: Variant, kind: NewDeal["kind"]) => Promise<Solo>} */
export async function freshGame(variant, kind) {
  return Solo.start(variant, await askSolver("api/deals", { body: { variant, kind } }));
}

/**
 * The saved game on a deal, else a new one.
 * @type {(variant: Variant, deal: string) => Promise<Solo>}
 */
export async function gameOn(variant, deal) {
  const saved = Solo.resume(variant, deal);
  if (saved) return saved;
  const layout = await api(path`api/deals/${deal}`);
  return Solo.resume(variant, layout.deal) ?? Solo.start(variant, layout);
}

/** @param {Solo} solo */
export function sitDown(solo) {
  if (location.hash === solo.address) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = solo.address;
}

/** @param {Variant} variant */
export function openNewDeal(variant) {
  const input = h("input", { required: true, autocomplete: "off", autocapitalize: "off" });
  const problem = errorLine();
  /** @param {() => Promise<Solo>} find */
  const start = (find) => whileBusy(async () => sitDown(await find()), problem);
  // A pasted link ends in its deal.
  const typed = () => input.value.trim().replace(/^.*\/solo\/\w+\//, "");
  openDialog(
    "New deal",
    segmented("Game", VARIANT_CHOICES, variant, (chosen) => (variant = chosen)),
    h(
      "button",
      { class: "primary", autofocus: true, onclick: start(() => freshGame(variant, "winnable")) },
      "A winnable deal",
    ),
    h("button", { onclick: start(() => freshGame(variant, "random")) }, "A random deal"),
    h(
      "form",
      { class: "inline-form", onsubmit: start(() => gameOn(variant, typed())) },
      field("Or any number or seed", input),
      h("button", null, "Deal"),
    ),
    problem,
  );
}
