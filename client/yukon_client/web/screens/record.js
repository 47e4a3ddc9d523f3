// `#/record`: the player's own record, and what can be done with it.

import { readRecord } from "../game/record.js";
import { storageWorks } from "../game/storage.js";
import { ADDRESS } from "../net/server.js";
import { fill, h, setTitle } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { filePanel } from "./record/file.js";
import { serverPanel } from "./record/server.js";
import { recordTable } from "./record/table.js";

export const styles = ["record.css"];

/** @type {import("../router.js").Screen["mount"]} */
export function mount(root, _, signal) {
  const tables = h("div", { class: "record-tables" });
  const warnings = h("div", { class: "stack" });
  const server = serverPanel();
  const blocked = !storageWorks();

  function draw() {
    const { entries, damaged } = readRecord();
    fill(tables, recordTable("Solo", "solo", entries), recordTable("Races", "race", entries));
    server.update();
    fill(
      warnings,
      blocked &&
        h(
          "p",
          { class: "note" },
          "This browser's storage is blocked or full. You can play, but new games are forgotten when the page closes.",
        ),
      damaged > 0 &&
        h(
          "p",
          { class: "note" },
          `${plural(damaged, "game")} could not be read from storage. The rest is intact.`,
        ),
    );
  }

  setTitle("Your record");
  root.append(
    h(
      "div",
      { class: "page record" },
      h("h1", null, "Your record"),
      h(
        "p",
        { class: "muted" },
        "It belongs to this browser and to the address ",
        h("strong", null, ADDRESS),
        ", and is never uploaded.",
      ),
      warnings,
      tables,
      h("div", { class: "record-tables" }, filePanel(draw), server.element),
    ),
  );
  draw();
  addEventListener("storage", draw, { signal });
}
