// Form controls that several screens use.

import { toast } from "./announce.js";
import { h } from "./dom.js";

/** @import { Child } from "./dom.js" */

let groups = 0;

/**
 * A row of radio buttons that looks like one control.
 * @template {string} Value
 * @param {string} label
 * @param {[Value, Child][]} options
 * @param {Value} chosen
 * @param {(value: Value) => void} onChoose
 */
export function segmented(label, options, chosen, onChoose) {
  const name = `choice-${groups++}`;
  return h(
    "div",
    { class: "segmented", role: "radiogroup", "aria-label": label },
    options.map(([value, text]) => {
      const onchange = () => onChoose(value);
      const input = h("input", { type: "radio", name, value, checked: value === chosen, onchange });
      return h("label", null, input, text);
    }),
  );
}

/** @type {(label: string, on: boolean, onToggle: (on: boolean) => void) => HTMLLabelElement} */
export function toggle(label, on, onToggle) {
  const input = h("input", { type: "checkbox", role: "switch", checked: on });
  input.addEventListener("change", () => onToggle(input.checked));
  return h("label", { class: "toggle" }, label, input);
}

/** A control under its label. @type {(label: string, control: Child) => HTMLLabelElement} */
export const field = (label, control) =>
  h("label", { class: "field" }, h("span", null, label), control);

/**
 * A listener for a button or a form whose work takes a while. It runs once at a time, and a
 * failure is shown.
 * @param {() => unknown} work
 * @param {(message: string) => void} [onFailure]
 */
export function whileBusy(work, onFailure = toast) {
  return async (/** @type {Event} */ event) => {
    event.preventDefault();
    const control = /** @type {HTMLElement} */ (event.currentTarget);
    if (control.hasAttribute("aria-busy")) return;
    control.setAttribute("aria-busy", "true");
    try {
      await work();
    } catch (error) {
      onFailure(/** @type {Error} */ (error).message);
    } finally {
      control.removeAttribute("aria-busy");
    }
  };
}
