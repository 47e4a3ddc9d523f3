// `#/`: every way into a game.

import { cardFace } from "../board/faces.js";
import { identity } from "../game/identity.js";
import { Solo } from "../game/solo.js";
import { load, save } from "../game/storage.js";
import { VARIANTS, VARIANT_IDS, favouriteVariant, setFavouriteVariant } from "../game/variants.js";
import { api } from "../net/http.js";
import { segmented, whileBusy } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { dealLabel, spacedCode } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { STRENGTHS, nameField, openRoom, raceNotice } from "./entry.js";
import { listedRooms } from "./listed-rooms.js";
import { rulePicture } from "./rule-picture.js";
import { freshGame, openNewDeal, sitDown } from "./solo/new-deal.js";

/** @import { Strength, Variant } from "../protocol.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { IconName } from "../ui/icons.js" */

export const styles = ["home.css"];

const EVENING_MS = 12 * 3600 * 1000;

/** @type {import("../router.js").Screen["mount"]} */
export function mount(root, _, signal) {
  const name = nameField();
  /** @param {() => Promise<void>} go */
  const race = (go) =>
    whileBusy(() => {
      name.keep();
      return go();
    });
  const daily = async () => {
    const { code } = await api(`api/daily/${favouriteVariant()}`, {
      method: "POST",
      key: identity.key,
    });
    location.hash = `#/room/${code}`;
  };
  const solo = whileBusy(async () => sitDown(await freshGame(favouriteVariant(), "winnable")));
  const create = race(() => openRoom({ variant: favouriteVariant() }));
  const raceBot = race(() => openRoom({ variant: favouriteVariant(), bots: [strength()] }));

  root.append(
    h(
      "div",
      { class: "page home" },
      hero(),
      h(
        "section",
        { class: "panel stack", "aria-label": "Race" },
        unfinished(),
        variantChooser(),
        name.element,
        h(
          "div",
          { class: "main-ways" },
          h("button", { class: "primary large", onclick: create }, "Create a room"),
          h("button", { class: "gold large", onclick: raceBot }, "Race a bot"),
        ),
        h(
          "div",
          { class: "bot-strength" },
          h("span", { class: "muted small" }, "Bot"),
          segmented("Bot's strength", STRENGTHS, strength(), (chosen) => save("strength", chosen)),
        ),
        raceNotice(),
      ),
      h(
        "div",
        { class: "other-ways" },
        way(
          "link",
          "Join friends",
          "They will have given you a code or a link.",
          joinForm(name.keep),
        ),
        way("calendar", "Daily deal", "One deal for everyone today, and one attempt.", [
          h("button", { onclick: race(daily) }, "Play today's deal"),
        ]),
        way("cards", "Solo", "No room and no rush, with hints if you want them.", [
          h("button", { onclick: solo }, "Play solo"),
          h(
            "button",
            { class: "quiet", onclick: () => openNewDeal(favouriteVariant()) },
            "Choose a deal",
          ),
        ]),
      ),
      listedRooms(signal),
    ),
  );
}

/** @returns {Strength} */
function strength() {
  return (STRENGTHS.find(([id]) => id === load("strength")) ?? STRENGTHS[0])[0];
}

function hero() {
  const hand = ["??", "TS", "JH", "QC", "KD"].map((card, i) =>
    h("span", { "--turn": i - 2 }, cardFace(card)),
  );
  return h(
    "div",
    { class: "hero" },
    h("div", { class: "hand", "aria-hidden": "true" }, hand),
    h("h1", null, "Same deal. ", h("br"), "First home wins."),
    h(
      "p",
      null,
      "Race your friends at Yukon, Russian or Alaska solitaire. No account, nothing to install.",
    ),
  );
}

function variantChooser() {
  /** @type {[Variant, Child][]} */
  const options = VARIANT_IDS.map((id) => [
    id,
    [rulePicture(id), h("strong", null, VARIANTS[id].name), h("small", null, VARIANTS[id].rule)],
  ]);
  const chooser = segmented("Game", options, favouriteVariant(), setFavouriteVariant);
  chooser.classList.add("variants");
  return chooser;
}

/** Links back to the room and the solo game that the player left. */
function unfinished() {
  const room = load("room");
  const solo = Solo.latest();
  /** @type {(href: string, text: string) => HTMLElement} */
  const link = (href, text) => h("a", { class: "button compact", href }, text, icon("next"));
  return h(
    "div",
    { class: "row unfinished" },
    typeof room?.code === "string" &&
      Date.now() - room.at < EVENING_MS &&
      link(`#/room/${room.code}`, `Back to room ${spacedCode(room.code)}`),
    solo && link(solo.address, `Continue ${VARIANTS[solo.variant].name} ${dealLabel(solo.deal)}`),
  );
}

/** @type {(picture: IconName, title: string, text: string, controls: Child) => HTMLElement} */
function way(picture, title, text, controls) {
  return h(
    "section",
    { class: "panel stack" },
    h("h2", { class: "row" }, icon(picture), title),
    h("p", { class: "muted small" }, text),
    Array.isArray(controls) ? h("div", { class: "row" }, controls) : controls,
  );
}

/** @param {() => void} keepName */
function joinForm(keepName) {
  const input = h("input", {
    required: true,
    pattern: ".*\\S.*",
    placeholder: "Code or link",
    "aria-label": "Room code or link",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  const onsubmit = whileBusy(() => {
    keepName();
    // A link may come inside a sentence, and any of this site's links is worth following.
    const link = input.value.match(/#\/[\w/-]+/)?.[0];
    location.hash = link ?? `#/room/${encodeURIComponent(input.value.trim().replace(/^#/, ""))}`;
  });
  return h("form", { class: "inline-form", onsubmit }, input, h("button", null, "Join"));
}
