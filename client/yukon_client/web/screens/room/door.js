// What shows outside a room: the question of a name, or why the player is not in.

import { forget, load } from "../../game/storage.js";
import { REMOVED, TAKEN_OVER } from "../../net/constants.js";
import { reasonOf } from "../../net/room.js";
import { h, setTitle } from "../../ui/dom.js";
import { messagePage } from "../../ui/problem.js";
import { entryForm } from "../entry.js";

/** @import { Room } from "../../net/room.js" */

/** @type {(root: HTMLElement, join: () => unknown, problem?: string) => void} */
export function askName(root, join, problem) {
  setTitle("Join the room");
  root.replaceChildren(
    messagePage("You are invited to race", entryForm("Join the room", join, problem)),
  );
  root.querySelector("input")?.focus();
}

/**
 * Says why the server has closed the connection, and offers the ways back in.
 * @type {(root: HTMLElement, room: Room, code: string) => void}
 */
export function explainClose(root, { refusal, socket }, code) {
  const rejoin = () => socket.connect();
  /** @type {(title: string, text: string, ...ways: (Node | false)[]) => void} */
  const say = (title, text, ...ways) => {
    const home = h("a", { class: "button", href: "#/" }, "Home");
    const row = h("div", { class: "row" }, ways, home);
    setTitle(title);
    root.replaceChildren(messagePage(title, h("p", { role: "alert" }, text), row));
  };
  if (socket.link.code === TAKEN_OVER) {
    const back = h("button", { class: "primary", onclick: rejoin }, "Play here instead");
    return say("Your seat is open elsewhere", "Another tab or device has taken it over.", back);
  }
  if (load("room")?.code === code) forget("room");
  if (socket.link.code === REMOVED) {
    const why = "The host removed you, or you erased yourself from the server.";
    return say("You have left the room", why);
  }
  if (refusal?.code === "password_required") return location.reload();
  if (refusal?.code === "bad_message") return askName(root, rejoin, reasonOf(refusal));
  const shut = refusal?.code === "room_locked" || refusal?.code === "room_full";
  say(
    "You cannot join this room",
    refusal?.message ?? "The server closed the connection.",
    shut && h("button", { class: "primary", onclick: rejoin }, "Try again"),
    shut && h("a", { class: "button", href: `#/screen/${code}` }, "Watch"),
  );
}
