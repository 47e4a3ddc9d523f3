// What the next race will be, and the buttons that start it.

import { VARIANTS } from "../../game/variants.js";
import { nextRacers } from "../../net/room.js";
import { fill, h } from "../../ui/dom.js";
import { dealLabel, duration, plural } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { rulePicture } from "../rule-picture.js";
import { DEAL_KINDS } from "./settings.js";

/** @import { RoomState } from "../../protocol.js" */
/** @import { Stay, View } from "./stay.js" */

/** A deal from the stock takes a moment, which is not worth a message. */
const DEALING_LASTS_MS = 500;

/** @type {Record<string, string>} */
const VERDICTS = {
  lost: "The solver has proven that this deal cannot be won. The best score will take the race.",
  unknown: "The solver could not tell whether this deal can be won.",
};

/** @type {(stay: Stay, signal: AbortSignal) => View} */
export function nextRace(stay, signal) {
  const element = h("section", { class: "panel stack next-race", "aria-label": "Next race" });
  const status = h("p", { class: "muted small", role: "status" });
  const buttons = h("div", { class: "row start-buttons" });
  let dealingTimer = 0;
  let dealingLasts = false;
  signal.addEventListener("abort", () => clearTimeout(dealingTimer));

  function update() {
    const { state } = stay;
    if (state.phase === "dealing") {
      dealingTimer ||= setTimeout(() => {
        dealingLasts = true;
        update();
      }, DEALING_LASTS_MS);
    } else {
      clearTimeout(dealingTimer);
      [dealingTimer, dealingLasts] = [0, false];
    }
    element.hidden = stay.raceRunning;
    fill(status, dealingLasts ? "Finding a deal…" : waitingFor(stay));
    fill(buttons, startButtons(stay));
    const warning = state.settings.deal && VERDICTS[state.verdict ?? ""];
    fill(
      element,
      summary(state),
      warning && h("p", { class: "note", role: "alert" }, warning),
      buttons,
      status,
    );
  }
  return { element, update };
}

/** @param {RoomState} state */
function summary({ settings, verdict }) {
  const { variant, deal, deal_kind, time_limit, grace, first_to } = settings;
  const facts = [
    deal
      ? `Deal ${dealLabel(deal)}${verdict === "won" ? ", winnable" : ""}`
      : DEAL_KINDS[deal_kind],
    `${duration(time_limit)} limit`,
    `${duration(grace)} after a win`,
    first_to && `First to ${plural(first_to, "win")}`,
    deal || deal_kind === "easy" ? "Unranked" : "Ranked",
  ];
  return h(
    "div",
    { class: "race-summary" },
    rulePicture(variant),
    h(
      "div",
      null,
      h("h2", null, `Next: ${VARIANTS[variant].name}`),
      h("p", { class: "muted" }, VARIANTS[variant].rule),
      h(
        "ul",
        { class: "row plain-list" },
        facts.map((fact) => fact && h("li", { class: "badge" }, fact)),
      ),
    ),
  );
}

/** The others who will race, and whose word counts for starting. @param {Stay} stay */
const rivalsOf = ({ state, me }) => nextRacers(state.players).filter((other) => other !== me);

/** @param {Stay} stay */
function startButtons(stay) {
  const { me, state, hosting } = stay;
  const again = state.phase === "finished";
  const disabled = state.phase === "dealing";
  const rivals = rivalsOf(stay);
  const start = { id: "start", disabled, onclick: () => stay.send({ type: "start" }) };
  // With nobody to wait for, being ready would only be a step on the way to starting.
  if (hosting && (me.sitting_out || rivals.every((rival) => rival.kind !== "person"))) {
    const first = rivals.length || me.sitting_out ? "Start the race" : "Start alone";
    const label = again && !me.sitting_out ? "Rematch" : first;
    const look = rivals.length || again ? "primary large" : "large";
    return h(
      "button",
      { ...start, class: look, disabled: disabled || (me.sitting_out && !rivals.length) },
      label,
    );
  }
  const ready = h(
    "button",
    {
      id: "ready",
      class: me.ready ? "large" : "primary large",
      "aria-pressed": String(me.ready),
      disabled,
      onclick: () => stay.send({ type: "ready", ready: !me.ready }),
    },
    me.ready && icon("check"),
    again ? "Rematch" : "Ready",
  );
  return [
    !me.sitting_out && ready,
    hosting && h("button", { ...start, class: "large" }, "Start now"),
  ];
}

/** @param {Stay} stay */
function waitingFor(stay) {
  const rivals = rivalsOf(stay);
  const slow = rivals.filter((rival) => !rival.ready);
  if (stay.me.sitting_out) return "You are sitting out, and will watch the next race.";
  if (!rivals.length)
    return stay.hosting ? "Invite a friend, or add a bot." : "Waiting for others to arrive.";
  if (!slow.length) return stay.me.ready ? "" : "Everyone else is ready.";
  if (!stay.me.ready) return "The race starts when everyone is ready.";
  return `Waiting for ${slow.length === 1 ? slow[0].name : plural(slow.length, "player")}.`;
}
