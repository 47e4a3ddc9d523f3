// The bar at the top of every page but the full-screen ones.

import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { preferenceControls } from "./preferences.js";

/** @type {[string, string, import("./icons.js").IconName][]} */
const PAGES = [
  ["#/leaderboards", "Leaderboards", "trophy"],
  ["#/record", "Your record", "person"],
  ["#/help", "Help", "help"],
];

export function siteHeader() {
  const links = PAGES.map(([href, text, name]) =>
    h(
      "a",
      { href, class: "button quiet", title: text, "aria-label": text },
      icon(name),
      h("span", null, text),
    ),
  );
  const markCurrent = () => {
    for (const link of links) {
      link.setAttribute("aria-current", location.hash.startsWith(link.hash) ? "page" : "false");
    }
  };
  addEventListener("hashchange", markCurrent);
  markCurrent();
  const openPreferences = () => openDialog("Preferences", preferenceControls());
  return h(
    "header",
    { class: "site-header" },
    h("a", { class: "brand", href: "#/" }, h("img", { src: "icon.svg", alt: "" }), "Yukon Race"),
    h(
      "nav",
      { "aria-label": "Site" },
      links,
      h(
        "button",
        { class: "quiet square", "aria-label": "Preferences", onclick: openPreferences },
        icon("settings"),
      ),
    ),
  );
}
