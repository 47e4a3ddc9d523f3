// The table's menu: the rule, the keys and the preferences, without leaving the game.

import { VARIANTS } from "../../game/variants.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { preferenceControls } from "../../ui/preferences.js";
import { rulePicture } from "../rule-picture.js";
import { openKeys } from "./key-list.js";

/** @param {import("../../protocol.js").Variant} variant */
export function openMenu(variant) {
  const { name, rule } = VARIANTS[variant];
  const rest = " Any face-up card can move, with all that covers it. Only a King fills a space.";
  const help = { class: "button", href: `#/help/${variant}`, target: "_blank" };
  openDialog(
    name,
    h(
      "div",
      { class: "menu-rule" },
      rulePicture(variant),
      h("p", null, h("strong", null, `${rule}.`), rest),
    ),
    h(
      "div",
      { class: "row" },
      h("a", help, icon("help"), "How to play"),
      h("button", { onclick: openKeys }, icon("keyboard"), "Keys"),
    ),
    preferenceControls(),
  );
}
