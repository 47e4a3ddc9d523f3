// Switches whose state is the server's.

import { toggle } from "../../ui/controls.js";

/** @import { Request } from "../../protocol.js" */
/** @import { Stay, View } from "./stay.js" */

/** @param {Stay} stay */
export const lockSwitch = (stay) =>
  serverSwitch(
    stay,
    "Lock the room",
    () => stay.state.locked,
    (locked) => ({ type: "lock", locked }),
  );

/** @param {Stay} stay */
export const sitOutSwitch = (stay) =>
  serverSwitch(
    stay,
    "Sit out and watch",
    () => stay.me.sitting_out,
    (out) => ({ type: "sit_out", out }),
  );

/** @type {(stay: Stay, label: string, isOn: () => boolean, ask: (on: boolean) => Request) => View} */
function serverSwitch(stay, label, isOn, ask) {
  const element = toggle(label, isOn(), (on) => stay.send(ask(on)));
  const input = /** @type {HTMLInputElement} */ (element.control);
  return {
    element,
    update(message) {
      // Progress comes all the time, and would flick it back before the server has answered.
      if (message?.type !== "progress") input.checked = isOn();
    },
  };
}
