// What the server keeps of the player, and the way to erase it.

import { identity } from "../../game/identity.js";
import { forget } from "../../game/storage.js";
import { api } from "../../net/http.js";
import { toast } from "../../ui/announce.js";
import { whileBusy } from "../../ui/controls.js";
import { confirmed } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";

export function serverPanel() {
  const ownPage = h("a", { class: "button" }, "Your public page");
  function update() {
    ownPage.hidden = !identity.player;
    ownPage.href = `#/player/${identity.player}`;
  }
  const erase = whileBusy(async () => {
    const consequence =
      "Your name, times, ratings and moves are erased from this server for good. The record in this browser stays.";
    if (!(await confirmed("Erase yourself from the server?", consequence, "Erase"))) return;
    await api("api/players/me", { method: "DELETE", key: identity.key });
    identity.player = "";
    forget("room");
    update();
    toast("Your name and results are erased from the server");
  });
  const element = h(
    "section",
    { class: "panel stack" },
    h("h2", null, "On the server"),
    h(
      "p",
      { class: "muted small" },
      "The server keeps the name, results and moves of your races, where others can see them.",
    ),
    h(
      "div",
      { class: "row" },
      ownPage,
      h("button", { onclick: erase }, "Erase me from the server"),
    ),
  );
  return { element, update };
}
