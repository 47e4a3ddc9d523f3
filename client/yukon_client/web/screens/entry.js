// What comes before a race: the player's name, and word of what a race sends.

import { identity } from "../game/identity.js";
import { api } from "../net/http.js";
import { errorLine, field, whileBusy } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @import { NewRoom, Strength } from "../protocol.js" */

/** @type {[Strength, string][]} */
export const STRENGTHS = [
  ["casual", "Casual"],
  ["skilled", "Skilled"],
  ["expert", "Expert"],
];

const TEMPERS = ["Swift", "Lucky", "Bold", "Quiet", "Sly", "Golden", "Frosty", "Nimble"];
const ANIMALS = ["Moose", "Lynx", "Raven", "Husky", "Otter", "Caribou", "Marten", "Grizzly"];

/** @param {string[]} words */
const anyOf = (words) => words[Math.floor(Math.random() * words.length)];

/** A field for the name. Left empty it gives the name that it suggests, so it holds nobody up. */
export function nameField() {
  const input = h("input", {
    value: identity.name,
    placeholder: `${anyOf(TEMPERS)} ${anyOf(ANIMALS)}`,
    maxlength: 200,
    autocomplete: "nickname",
    spellcheck: "false",
  });
  const keep = () => (identity.name = input.value.trim() || input.placeholder);
  input.addEventListener("change", () => input.value.trim() && keep());
  return { element: field("Your name", input), input, keep };
}

export const raceNotice = () =>
  h(
    "p",
    { class: "muted small" },
    "A race sends your name and moves to this server, where others can see its result and replay.",
  );

/**
 * Asks for the name, then goes on.
 * @param {string} verb
 * @param {() => unknown} proceed
 * @param {string} [problem]
 */
export function entryForm(verb, proceed, problem) {
  const name = nameField();
  const error = errorLine(problem);
  const onsubmit = whileBusy(() => {
    name.keep();
    return proceed();
  }, error);
  const button = h("button", { class: "primary large" }, verb);
  return h("form", { class: "stack", onsubmit }, name.element, error, button, raceNotice());
}

/**
 * Makes a room and goes to it. One with a bot or a recording in it starts at once.
 * @param {Partial<NewRoom>} body
 */
export async function openRoom(body) {
  const { code } = await api("api/rooms", { body, key: identity.key });
  location.hash = `#/room/${code}${body.bots || body.recording ? "?start" : ""}`;
}
