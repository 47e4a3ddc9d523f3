// The room of one player's single attempt at the daily deal.

import { VARIANTS } from "../../game/variants.js";
import { fill, h } from "../../ui/dom.js";
import { duration } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { rulePicture } from "../rule-picture.js";

/** @import { Stay, View } from "./stay.js" */

/** @type {(stay: Stay) => View} */
export function dailyPanel(stay) {
  const element = h("section", { class: "panel stack", "aria-label": "Daily deal" });
  const start = () => stay.send({ type: "start" });

  function update() {
    const { phase, variant, daily, settings } = stay.state;
    const day = new Date(`${daily}T12:00`).toLocaleDateString(undefined, { dateStyle: "full" });
    const done = phase === "finished";
    const terms = done
      ? "That was your attempt. There is a new deal tomorrow."
      : `Everyone gets the same winnable deal today. You have one attempt, of up to ${duration(settings.time_limit)}.`;
    const board = { class: "button", href: `#/leaderboards/${variant}/daily-${daily}` };
    fill(
      element,
      h(
        "div",
        { class: "race-summary" },
        rulePicture(variant),
        h("div", null, h("h2", null, day), h("p", { class: "muted" }, VARIANTS[variant].rule)),
      ),
      h("p", null, terms),
      !done &&
        h(
          "button",
          { id: "start", class: "primary large", disabled: phase !== "lobby", onclick: start },
          phase === "lobby" ? "Start my attempt" : "Dealing…",
        ),
      h("a", board, icon("trophy"), "The day's leaderboard"),
    );
  }
  return { element, update };
}
