// What the table says beside the board.

import { load, save } from "../../game/storage.js";
import { VARIANTS } from "../../game/variants.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { rulePicture } from "../rule-picture.js";

/** @import { Child } from "../../ui/dom.js" */
/** @import { Variant } from "../../protocol.js" */

export const DEAD_ENDS = {
  "no-moves": "No move is left.",
  circles: "The moves that are left only go in circles.",
};

/** @type {(text: Child, ...buttons: Child[]) => HTMLElement} */
export const notice = (text, ...buttons) =>
  h("div", { class: "notice" }, h("p", null, text), h("div", { class: "row" }, ...buttons));

/** @type {(label: string, onclick: () => void) => HTMLElement} */
export const dismissButton = (label, onclick) =>
  h("button", { class: "quiet compact dismiss", "aria-label": label, onclick }, icon("close"));

/** @param {() => void} finish */
export const finishNotice = (finish) =>
  h("button", { class: "gold large", onclick: finish }, icon("bolt"), "Auto-finish");

/** @type {(kind: keyof typeof DEAD_ENDS, ways: import("./tools.js").Tool[]) => HTMLElement} */
export function deadEndNotice(kind, ways) {
  const buttons = ways
    .filter((tool) => tool.can())
    .map(({ label, run }) => h("button", { class: "compact way-out", onclick: run }, label));
  return notice(h("strong", null, DEAD_ENDS[kind]), buttons);
}

/** @param {Variant} variant */
export const retireRule = (variant) => save(`knows/${variant}`, true);

/** The variant's one rule, until the player puts it away or wins. @type {(variant: Variant, onDone: () => void) => Child} */
export function ruleNotice(variant, onDone) {
  if (load(`knows/${variant}`)) return null;
  const done = () => {
    retireRule(variant);
    onDone();
  };
  return h(
    "div",
    { class: "notice rule" },
    rulePicture(variant),
    h("p", null, h("strong", null, `${VARIANTS[variant].rule}.`), " Any face-up card can move."),
    dismissButton("Got it", done),
  );
}
