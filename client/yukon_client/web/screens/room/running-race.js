// The race as a latecomer sees it, or someone who sits out.

import { VARIANTS } from "../../game/variants.js";
import { clockFace } from "../../ui/clocks.js";
import { every, fill, h } from "../../ui/dom.js";
import { lanes } from "./lanes.js";

/** @import { Stay, View } from "./stay.js" */

/** @type {(stay: Stay, signal: AbortSignal) => View} */
export function runningRace(stay, signal) {
  const title = h("h2");
  const clock = clockFace();
  const rivals = lanes(stay, signal);
  const enter = () => stay.send({ type: "enter" });
  const element = h(
    "section",
    { class: "panel stack", "aria-label": "Running race" },
    h("div", { class: "row spread" }, title, clock.element),
    h("button", { class: "primary large", onclick: enter }, "Enter this race"),
    h(
      "p",
      { class: "muted small" },
      "You would race on its clock. Or stay here and wait for the next.",
    ),
    rivals.element,
  );
  every(200, () => clock.show(stay.room.time.elapsed), signal);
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
