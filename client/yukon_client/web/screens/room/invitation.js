// The ways into a room: its code, link and QR code, and the links for spectators.

import { qrSource, shareLink } from "../../net/server.js";
import { copyLink } from "../../ui/clipboard.js";
import { h } from "../../ui/dom.js";
import { spacedCode } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";

/** @import { Stay, View } from "./stay.js" */

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** @type {(stay: Stay) => View} */
export function invitation({ server, code, room }) {
  const link = shareLink(server, `#/room/${code}`);
  const watchLink = shareLink(server, `#/watch/${room.welcome?.watch}`);
  const shown = h("input", { value: link, readonly: true, "aria-label": "Invitation link" });
  shown.addEventListener("focus", () => shown.select());
  const element = h(
    "section",
    { class: "panel stack invitation", "aria-label": "Invitation" },
    h(
      "div",
      { class: "invitation-ways" },
      h(
        "div",
        { class: "stack" },
        h("h2", null, "Invite friends"),
        h("p", { class: "room-code" }, spacedCode(code)),
        h("button", { class: "gold", onclick: () => copyLink(link) }, icon("link"), "Copy link"),
      ),
      h("img", { class: "qr", src: qrSource(link), alt: "QR code of the invitation link" }),
    ),
    shown,
    LOOPBACK.test(new URL(link).hostname) &&
      h(
        "p",
        { class: "note" },
        "This link works on this computer only. To invite your home network, start the server with ",
        h("code", null, "--share"),
        ".",
      ),
    h(
      "div",
      { class: "row" },
      h(
        "a",
        { class: "button compact", href: `#/screen/${code}`, target: "_blank" },
        icon("screen"),
        "Big screen",
      ),
      h(
        "button",
        {
          class: "compact",
          title: "Copy a link that hides the code",
          onclick: () => copyLink(watchLink),
        },
        icon("eye"),
        "Watch-only link",
      ),
    ),
  );
  return { element, update() {} };
}
