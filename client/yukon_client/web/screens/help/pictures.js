// The help's pictures, drawn with the table's own cards.

import { cardFace } from "../../board/faces.js";
import { FACE_DOWN, cardLabel, cardName } from "../../game/cards.js";
import { FITS } from "../../game/fits.js";
import { VARIANTS } from "../../game/variants.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";

/** @import { Variant } from "../../protocol.js" */

/** Those that an example's card fits on in some variant, and one that it never fits on. */
const CANDIDATES = ["9S", "9C", "9H", "7H", "9D"];
const RIDERS = ["3C", "QD"];
const UNCOVERED = "5S";

/** Which cards the example's card fits on, and which not. @param {Variant} variant */
export function fitsPicture(variant) {
  const [card] = VARIANTS[variant].example;
  return h(
    "figure",
    { "data-variant": variant },
    h(
      "div",
      { class: "felt" },
      CANDIDATES.map((base) => {
        const fits = FITS[variant][card].on.includes(base);
        const label = `${cardName(card)} ${fits ? "fits" : "does not fit"} on ${cardName(base)}`;
        return h(
          "span",
          { class: fits ? "trial fits" : "trial", role: "img", "aria-label": label },
          column([base, card]),
          icon(fits ? "check" : "close"),
        );
      }),
    ),
    h("figcaption", null, `${cardLabel(card)} needs ${FITS[variant][card].needs}.`),
  );
}

/** A card takes those that cover it along, and another turns up. @param {Variant} variant */
export function movePicture(variant) {
  const [card, base] = VARIANTS[variant].example;
  const group = [card, ...RIDERS];
  return h(
    "figure",
    { "data-variant": variant },
    h(
      "div",
      { class: "felt", "aria-hidden": "true" },
      column([FACE_DOWN, FACE_DOWN, ...group], card),
      column([FACE_DOWN, base]),
      icon("next"),
      column([FACE_DOWN, UNCOVERED]),
      column([FACE_DOWN, base, ...group], card),
    ),
    h(
      "figcaption",
      null,
      `${cardLabel(card)} moves onto ${cardLabel(base)}. ${RIDERS.map(cardLabel).join(" and ")} `,
      `ride along, though they are in no order, and ${cardLabel(UNCOVERED)} turns up.`,
    ),
  );
}

/** @type {(cards: string[], lifted?: string) => HTMLElement} */
function column(cards, lifted) {
  const faces = cards.map(cardFace);
  faces[cards.indexOf(lifted ?? "")]?.classList.add("lifted");
  return h("span", { class: "column" }, faces);
}
