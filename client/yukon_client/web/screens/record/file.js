// Exporting, importing and resetting the record.

import { identity } from "../../game/identity.js";
import { recordAll, resetRecord } from "../../game/record.js";
import { readRecordFile, writeRecordFile } from "../../game/record-file.js";
import { storageWorks } from "../../game/storage.js";
import { ADDRESS } from "../../net/server.js";
import { toast } from "../../ui/announce.js";
import { errorLine, toggle } from "../../ui/controls.js";
import { confirmed, openDialog } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { plural } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";

/** @import { RecordFile } from "../../game/record-file.js" */

/** @param {() => void} redraw */
export function filePanel(redraw) {
  const problem = errorLine();
  const picker = h("input", { type: "file", hidden: true, accept: ".json,.txt,application/json" });
  /** @param {string} reason */
  const fail = (reason) =>
    fill(problem, `That file was not imported, and nothing changed. ${reason}`);
  picker.addEventListener("change", async () => {
    const [blob] = picker.files ?? [];
    fill(problem);
    try {
      if (blob) offerImport(await readRecordFile(blob), redraw, fail);
    } catch (error) {
      fail(/** @type {Error} */ (error).message);
    }
    picker.value = "";
  });
  async function reset() {
    const consequence =
      "Every game in this browser's record is forgotten. Results on the server stay.";
    if (!(await confirmed("Reset your record?", consequence, "Reset"))) return;
    resetRecord();
    redraw();
  }
  return h(
    "section",
    { class: "panel stack" },
    h("h2", null, "Move to another device"),
    h(
      "p",
      { class: "muted small" },
      "The file holds your record and your key. Whoever has it can race as you, so keep it to yourself.",
    ),
    h(
      "div",
      { class: "row" },
      h("button", { onclick: download }, icon("download"), "Export"),
      h("button", { onclick: () => picker.click() }, icon("upload"), "Import"),
      h("button", { class: "quiet", onclick: reset }, "Reset"),
      picker,
    ),
    problem,
  );
}

function download() {
  const href = URL.createObjectURL(
    new Blob([writeRecordFile(ADDRESS)], { type: "application/json" }),
  );
  h("a", { href, download: "yukon-race-record.json" }).click();
}

/** @type {(file: RecordFile, redraw: () => void, fail: (reason: string) => void) => void} */
function offerImport({ server, key, player, name, games }, redraw, fail) {
  const otherKey = key !== identity.key;
  // A key is for one server: its operator could race as this player on any other that shared it.
  let takeKey = server === ADDRESS;
  function onsubmit() {
    if (!storageWorks() || !recordAll(games))
      return fail("This browser's storage is blocked or full.");
    if (otherKey && takeKey) Object.assign(identity, { key, player, name });
    toast(`Imported ${plural(games.length, "game")}`);
    redraw();
  }
  openDialog(
    "Import this record?",
    h(
      "p",
      null,
      `Its ${plural(games.length, "game")} will join this browser's own. None is counted twice.`,
    ),
    otherKey && [
      toggle(`Race as ${name || "its player"} from now on`, takeKey, (on) => (takeKey = on)),
      h(
        "p",
        { class: "muted small" },
        server !== ADDRESS &&
          `The file comes from ${server}. Turn this on only if that is this same server. `,
        "It replaces this browser's key. Export first if you want to keep that one.",
      ),
    ],
    h(
      "form",
      { method: "dialog", class: "row end", onsubmit },
      h("button", { class: "primary" }, "Import"),
    ),
  );
}
