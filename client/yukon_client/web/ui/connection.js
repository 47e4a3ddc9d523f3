// Shows whether a socket is connected.

import { fill, h } from "./dom.js";

/** @import { Link } from "../net/socket.js" */

const WORDS = { connecting: "Connecting…", open: "Live", lost: "Reconnecting…", closed: "Offline" };

export function connectionBadge() {
  const element = h("span", { class: "connection", role: "status" });
  /** @param {Link} link */
  const show = ({ state, reason }) => {
    element.dataset.state = state;
    element.title = reason ?? "";
    fill(element, h("span", null, WORDS[state]));
  };
  show({ state: "connecting" });
  return { element, show };
}
