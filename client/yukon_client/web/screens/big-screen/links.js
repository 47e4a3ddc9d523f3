// The spectator's few controls, small and out of the way.

import { shareLink } from "../../net/server.js";
import { copyLink } from "../../ui/clipboard.js";
import { whileBusy } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";

/** @import { Room } from "../../net/room.js" */
/** @import { ServerInfo } from "../../protocol.js" */

const QUIET = "button quiet compact";

/** @type {(room: Room, server: ServerInfo) => import("../../ui/dom.js").Child[]} */
export function links({ welcome, result }, server) {
  /** @type {(text: string, query: string) => HTMLElement} */
  const copy = (text, query) => {
    const onclick = () => copyLink(shareLink(server, `#/watch/${welcome?.watch}${query}`));
    return h("button", { class: QUIET, title: "Copy it", onclick }, icon("link"), text);
  };
  const onclick = whileBusy(() =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen(),
  );
  return [
    document.fullscreenEnabled &&
      h("button", { class: QUIET, onclick }, icon("screen"), "Full screen"),
    welcome?.watch && [copy("Watch-only link", ""), copy("Overlay link", "?overlay")],
    result?.deal &&
      !server.password_needed &&
      h("a", { class: QUIET, href: `#/replay/${result.race}` }, icon("play"), "Replay"),
  ];
}
