// The race as a latecomer sees it, or someone who sits out.

import { VARIANTS } from "../../game/variants.js";
import { every, fill, h } from "../../ui/dom.js";
import { clockTime } from "../../ui/format.js";
import { lanes } from "./lanes.js";

/** @import { Stay, View } from "../room.js" */

/** @type {(stay: Stay, signal: AbortSignal) => View} */
export function runningRace(stay, signal) {
  const title = h("h2");
  const clock = h("span", { class: "clock number", role: "timer", "aria-label": "Clock" });
  const rivals = lanes(stay, signal);
  const enter = () => stay.send({ type: "enter" });
  const element = h(
    "section",
    { class: "panel stack", "aria-label": "Running race" },
    h("div", { class: "row spread" }, title, clock),
    h("button", { class: "primary large", onclick: enter }, "Enter this race"),
    h(
      "p",
      { class: "muted small" },
      "You would race on its clock. Or stay here and wait for the next.",
    ),
    rivals.element,
  );
  const tick = () =>
    fill(clock, clockTime(stay.room.socket.clock.now() - (stay.state.starts_at ?? Infinity)));
  every(200, tick, signal);
  return {
    element,
    update() {
      element.hidden = !stay.raceRunning;
      if (element.hidden) return;
      fill(title, `A race of ${VARIANTS[stay.state.variant].name} is on`);
      rivals.update();
    },
  };
}
