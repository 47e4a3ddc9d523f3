// A variant's rule as two cards, one on the other.

import { cardFace } from "../board/faces.js";
import { cardName } from "../game/cards.js";
import { VARIANTS } from "../game/variants.js";
import { h } from "../ui/dom.js";

/** @param {import("../protocol.js").Variant} variant */
export function rulePicture(variant) {
  const [card, base] = VARIANTS[variant].example;
  const label = `${cardName(card)} on ${cardName(base)}`;
  return h(
    "span",
    { class: "rule-picture", role: "img", "aria-label": label, "data-variant": variant },
    cardFace(base),
    cardFace(card),
  );
}
