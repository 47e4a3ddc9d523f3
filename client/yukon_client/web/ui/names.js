// A player's name, wherever it is shown.

import { h } from "./dom.js";

/** @typedef {{ player: string, name: string, kind?: string }} Named */

/**
 * The name, a label for a bot or a recording, and a tag that tells equal names apart.
 * @param {Named} who
 * @param {{ among?: Named[], you?: boolean }} [options] With `among`, the tag shows only when one
 *   of them has the same name.
 */
export function playerName({ player, name, kind = "person" }, { among, you } = {}) {
  const ambiguous = among?.some((other) => other.name === name && other.player !== player) ?? true;
  return h(
    "span",
    { class: "player-name" },
    h("bdi", null, name),
    ambiguous && h("span", { class: "tag" }, ` #${player.slice(0, 4)}`),
    kind !== "person" && h("span", { class: "badge" }, ` ${kind}`),
    you && h("span", { class: "badge accent" }, " you"),
  );
}

/** A hue that is the same for a player on every screen, for `--hue`. @param {string} player */
export const playerHue = (player) => parseInt(player.slice(0, 4), 16) % 360;

/** A disc with the name's first letter. @param {Named} who */
export function avatar({ player, name }) {
  const [first = ""] = name;
  return h(
    "span",
    { class: "avatar", "aria-hidden": "true", "--hue": playerHue(player) },
    first.toUpperCase(),
  );
}
