// The three games, as players are told of them.

import { load, save } from "./storage.js";

/** @import { Variant } from "../protocol.js" */

/**
 * `example` is a card and one that it fits on.
 * @type {Record<Variant, { name: string, rule: string, example: [string, string] }>}
 */
export const VARIANTS = {
  yukon: { name: "Yukon", rule: "One rank lower, other colour", example: ["8H", "9S"] },
  russian: { name: "Russian", rule: "One rank lower, same suit", example: ["8H", "9H"] },
  alaska: { name: "Alaska", rule: "One rank up or down, same suit", example: ["8H", "7H"] },
};

export const VARIANT_IDS = /** @type {Variant[]} */ (Object.keys(VARIANTS));

/** @type {(value: unknown) => value is Variant} */
export const isVariant = (value) => typeof value === "string" && Object.hasOwn(VARIANTS, value);

/** Each variant with its name, for a control that offers them. @type {[Variant, string][]} */
export const VARIANT_CHOICES = VARIANT_IDS.map((id) => [id, VARIANTS[id].name]);

/** The one that was last chosen on the home page. */
export function favouriteVariant() {
  const chosen = load("variant");
  return isVariant(chosen) ? chosen : VARIANT_IDS[0];
}

/** @param {Variant} variant */
export const setFavouriteVariant = (variant) => save("variant", variant);
