// The whole game by keyboard.

import { announce } from "../../ui/announce.js";
import { frontDialog } from "../../ui/dialog.js";
import { openKeys } from "./key-list.js";
import { describe } from "./narration.js";

/** @import { Tool } from "./tools.js" */

/**
 * @param {object} table
 * @param {import("../../board/cursor.js").Cursor} table.cursor
 * @param {import("../../board/gestures.js").Hands} table.hands
 * @param {import("./table.js").Session} table.session
 * @param {Tool[]} table.tools
 * @param {() => void} table.finish
 * @param {() => string} table.summary
 * @param {AbortSignal} signal
 */
export function watchKeys({ cursor, hands, session, tools, finish, summary }, signal) {
  /** @param {import("../../game/cards.js").Place} place */
  const send = (place) => (cursor.card ? hands.drop(cursor.card, place) : cursor.focus());
  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    arrowleft: () => cursor.across(-1),
    arrowright: () => cursor.across(1),
    arrowup: () => cursor.along(-1),
    arrowdown: () => cursor.along(1),
    f: () => send("F"),
    a: finish,
    s: () => announce(`${describe(session.game.position)} ${summary()}`),
    "?": openKeys,
  };

  /** @param {KeyboardEvent} event */
  function press(event) {
    if (event.altKey || frontDialog()) return;
    const key = nameOf(event);
    const tool = tools.find((tool) => tool.key === key);
    const repeats = tool?.repeats || key.startsWith("arrow");
    const action = tool
      ? () => tool.can() && tool.run()
      : /^[1-7]$/.test(key)
        ? () => send(Number(key))
        : keys[key];
    // A held Enter would play one card after another.
    if (action || (event.repeat && key === "enter")) event.preventDefault();
    if (action && (repeats || !event.repeat)) action();
  }
  addEventListener("keydown", press, { signal });
}

/** The key by this file's names, whatever the keyboard's layout. @param {KeyboardEvent} event */
function nameOf({ key, code, shiftKey, ctrlKey, metaKey }) {
  const latin = /^[ -~]+$/.test(key) ? key : code.replace(/^(Key|Digit)/, "");
  const name = (/^Digit[1-7]$/.test(code) && key !== "?" ? code.slice(-1) : latin).toLowerCase();
  if (name === "z" && shiftKey) return "y";
  // The browser's own shortcuts stay the browser's.
  return (ctrlKey || metaKey) && name !== "z" && name !== "y" ? "" : name;
}
