// `#/room/CODE`: asks a newcomer for a name, then takes a seat.

import { identity } from "../game/identity.js";
import { askName } from "./room/door.js";
import { Stay } from "./room/stay.js";

export const styles = ["table.css", "table-wide.css", "lanes.css", "room.css"];

/** @type {import("../router.js").Screen["mount"]} */
export function mount(root, { params: [code], query, server }, signal) {
  if (!code) throw new Error("This link has no room code.");
  if (query.has("start")) history.replaceState(null, "", `#/room/${code}`);
  const join = () => new Stay(root, code, server, query.has("start"), signal);
  if (identity.name) join();
  else askName(root, join);
}
