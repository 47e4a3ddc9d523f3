// Form controls that several screens use.

import { VARIANT_CHOICES } from "../game/variants.js";
import { toast } from "./announce.js";
import { h } from "./dom.js";

/** @import { Variant } from "../protocol.js" */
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

/**
 * The same look for links, each to a page of its own.
 * @param {string} label
 * @param {{ text: string, href: string, current: boolean }[]} pages
 */
export const tabs = (label, pages) =>
  h(
    "nav",
    { class: "segmented", "aria-label": label },
    pages.map(({ text, href, current }) =>
      h("a", { href, "aria-current": current && "page" }, text),
    ),
  );

/** @type {(chosen: Variant, linkTo: (variant: Variant) => string) => HTMLElement} */
export const variantTabs = (chosen, linkTo) =>
  tabs(
    "Variant",
    VARIANT_CHOICES.map(([id, text]) => ({ text, href: linkTo(id), current: id === chosen })),
  );

/** @type {(label: string, on: boolean, onToggle: (on: boolean) => void) => HTMLLabelElement} */
export function toggle(label, on, onToggle) {
  const input = h("input", { type: "checkbox", role: "switch", checked: on });
  input.addEventListener("change", () => onToggle(input.checked));
  return h("label", { class: "toggle" }, label, input);
}

/** A control under its label. @type {(label: string, control: Child) => HTMLLabelElement} */
export const field = (label, control) =>
  h("label", { class: "field" }, h("span", null, label), control);

/** Where a form says what went wrong. Empty, it takes no space. @param {string} [text] */
export const errorLine = (text) => h("p", { class: "error", role: "alert" }, text);

/**
 * A listener for a button or a form whose work takes a while. It runs once at a time, and a
 * failure is shown.
 * @param {() => unknown} work
 * @param {HTMLElement} [line] An `errorLine` for the failure, which is otherwise a toast.
 */
export function whileBusy(work, line) {
  return async (/** @type {Event} */ event) => {
    event.preventDefault();
    const control = /** @type {HTMLElement} */ (event.currentTarget);
    if (control.hasAttribute("aria-busy")) return;
    control.setAttribute("aria-busy", "true");
    try {
      await work();
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      if (line) line.textContent = message;
      else toast(message);
    } finally {
      control.removeAttribute("aria-busy");
    }
  };
}
