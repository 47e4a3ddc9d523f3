// The host's settings for the next race.

import { VARIANT_CHOICES } from "../../game/variants.js";
import { reasonOf } from "../../net/room.js";
import { field, segmented, toggle } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { duration, plural } from "../../ui/format.js";
import { lockSwitch } from "./switches.js";

/** @import { DealKind, RoomSettings } from "../../protocol.js" */
/** @import { Stay, View } from "./stay.js" */

/** @type {Record<DealKind, string>} */
export const DEAL_KINDS = { winnable: "Winnable deal", easy: "Easy deal", random: "Random deal" };

const TIME_LIMITS = [120, 180, 300, 600, 900, 1800, 3600];
const GRACES = [0, 15, 30, 60, 120, 300, 600];
const COUNTDOWNS = [0, 3, 5, 10, 30];
const FIRST_TO = [0, 2, 3, 5, 7, 10];

/** @typedef {{ text: string, reason: string }} Misspelt A deal that the server has refused. */

/** @type {(stay: Stay) => View} */
export function settingsPanel(stay) {
  const element = h("section", { class: "panel stack", "aria-label": "Settings" });
  const lock = lockSwitch(stay);
  let drawnFor = "";
  /** What the host has chosen, which may be ahead of the server. */
  let settings = stay.state.settings;
  /** @param {Partial<RoomSettings>} changes */
  const change = (changes) => {
    settings = { ...settings, ...changes };
    stay.send({ type: "configure", settings });
  };

  /** @param {Misspelt} [misspelt] */
  function draw(misspelt) {
    ({ settings } = stay.state);
    element.hidden = !stay.hosting;
    element.replaceChildren(
      h("h2", null, "Settings"),
      ...(stay.raceRunning ? [] : form(settings, change, misspelt)),
      lock.element,
    );
  }

  // Only the host edits them, so the form is drawn afresh only when it may be out of step.
  /** @type {View["update"]} */
  function update(message) {
    lock.update(message);
    const role = `${stay.hosting} ${stay.raceRunning}`;
    if (message?.type === "welcome") {
      drawnFor = "";
    } else if (message?.type === "refused") {
      const text = settings.deal !== stay.state.settings.deal && settings.deal;
      draw(
        text && message.code === "bad_message" ? { text, reason: reasonOf(message) } : undefined,
      );
    } else if (role !== drawnFor) {
      drawnFor = role;
      draw();
    }
  }
  return { element, update };
}

/**
 * @param {RoomSettings} settings
 * @param {(changes: Partial<RoomSettings>) => void} change
 * @param {Misspelt} [misspelt]
 * @returns {HTMLElement[]}
 */
function form(settings, change, misspelt) {
  const wins = (/** @type {number} */ count) =>
    count ? `First to ${plural(count, "win")}` : "No champion";
  return [
    segmented("Game", VARIANT_CHOICES, settings.variant, (variant) => change({ variant })),
    ...dealFields(settings, change, misspelt),
    h(
      "div",
      { class: "settings-grid" },
      choice("Time limit", TIME_LIMITS, settings.time_limit, duration, (time_limit) =>
        change({ time_limit }),
      ),
      choice("Time after a win", GRACES, settings.grace, duration, (grace) => change({ grace })),
      choice("Countdown", COUNTDOWNS, settings.countdown, duration, (countdown) =>
        change({ countdown }),
      ),
      choice("Match", FIRST_TO, settings.first_to ?? 0, wins, (count) =>
        change({ first_to: count || null }),
      ),
    ),
    toggle("List on the home page", settings.listed, (listed) => change({ listed })),
  ];
}

/** @type {typeof form} */
function dealFields(settings, change, misspelt) {
  const deal = misspelt?.text ?? settings.deal;
  const kinds = Object.entries({ ...DEAL_KINDS, chosen: "A number or seed…" });
  const select = h(
    "select",
    null,
    kinds.map(([value, text]) => h("option", { value }, text)),
  );
  const input = h("input", { value: deal, autocomplete: "off", autocapitalize: "off" });
  const problem = h("span", { class: "error small" }, misspelt?.reason);
  const chosen = h("div", { hidden: !deal }, field("Number or seed", input), problem);
  select.value = deal ? "chosen" : settings.deal_kind;

  select.addEventListener("change", () => {
    chosen.hidden = select.value !== "chosen";
    input.value = "";
    if (chosen.hidden) change({ deal: null, deal_kind: /** @type {DealKind} */ (select.value) });
    else input.focus();
  });
  input.addEventListener("change", () => {
    fill(problem);
    change({ deal: input.value.trim() || null });
  });
  return [field("Deal", select), chosen];
}

/**
 * A list of the usual values, and of the present one if a program has set another.
 * @param {string} label
 * @param {number[]} usual
 * @param {number} present
 * @param {(value: number) => string} nameOf
 * @param {(value: number) => void} onChoose
 */
function choice(label, usual, present, nameOf, onChoose) {
  const values = [...new Set([...usual, present])].sort((a, b) => a - b);
  const options = values.map((value) =>
    h("option", { value, selected: value === present }, nameOf(value)),
  );
  const select = h("select", null, options);
  select.addEventListener("change", () => onChoose(Number(select.value)));
  return field(label, select);
}
