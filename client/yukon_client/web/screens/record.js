// `#/record`: the player's own record, and what can be done with it.

import { identity } from "../game/identity.js";
import { readRecordFile, writeRecordFile } from "../game/record-file.js";
import { readRecord, recordAll, resetRecord, totals } from "../game/record.js";
import { forget, storageWorks } from "../game/storage.js";
import { VARIANTS, VARIANT_IDS } from "../game/variants.js";
import { api } from "../net/http.js";
import { toast } from "../ui/announce.js";
import { toggle, whileBusy } from "../ui/controls.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { fill, h, setTitle } from "../ui/dom.js";
import { plural, raceTime } from "../ui/format.js";
import { icon } from "../ui/icons.js";

/** @import { Entry } from "../game/record.js" */
/** @import { RecordFile } from "../game/record-file.js" */

export const styles = ["record.css"];

const ADDRESS = new URL(".", location.href).href;

/** @type {import("../router.js").Screen["mount"]} */
export function mount(root, _, signal) {
  const tables = h("div", { class: "record-tables" });
  const warnings = h("div", { class: "stack" });
  const ownPage = h("span");
  const blocked = !storageWorks();

  function draw() {
    const { entries, damaged } = readRecord();
    fill(tables, recordTable("Solo", "solo", entries), recordTable("Races", "race", entries));
    fill(
      ownPage,
      identity.player &&
        h("a", { class: "button", href: `#/player/${identity.player}` }, "Your public page"),
    );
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
      h("div", { class: "record-tables" }, filePanel(draw), serverPanel(ownPage)),
    ),
  );
  draw();
  addEventListener("storage", draw, { signal });
}

/** @type {(title: string, mode: Entry["mode"], entries: Entry[]) => HTMLElement} */
function recordTable(title, mode, entries) {
  const columns = VARIANT_IDS.map((id) =>
    totals(entries.filter((e) => e.mode === mode && e.variant === id)),
  );
  /** @type {(label: string, value: (of: ReturnType<typeof totals>) => string | number) => HTMLElement} */
  const row = (label, value) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, label),
      columns.map((of) => h("td", { class: "number" }, of.played ? value(of) : "–")),
    );
  /** @type {(label: string, rank: number) => HTMLElement} */
  const time = (label, rank) =>
    row(label, ({ times }) => (rank in times ? raceTime(times[rank]) : "–"));
  const names = VARIANT_IDS.map((id) =>
    h("th", { scope: "col", class: "number" }, VARIANTS[id].name),
  );
  return h(
    "section",
    { class: "panel stack" },
    h("h2", null, title),
    h(
      "table",
      { "aria-label": title },
      h("thead", null, h("tr", null, h("td"), names)),
      h(
        "tbody",
        null,
        row("Played", ({ played }) => played),
        row("Won", ({ won }) => won),
        row("Win rate", ({ won, played }) => `${Math.round((100 * won) / played)}%`),
        mode === "race" && row("Came first", ({ firsts }) => firsts),
        row("Streak", ({ streak }) => streak),
        row("Best streak", ({ bestStreak }) => bestStreak),
        time("Best time", 0),
        time("2nd best", 1),
        time("3rd best", 2),
      ),
    ),
    h(
      "p",
      { class: "muted small" },
      mode === "solo"
        ? "A game counts from its first move. A win with hints sets no time."
        : "A race counts as won when you bring every card home, in whatever place.",
    ),
  );
}

/** @param {() => void} redraw */
function filePanel(redraw) {
  const problem = h("p", { class: "error", role: "alert" });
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

/** @param {HTMLElement} ownPage */
function serverPanel(ownPage) {
  const erase = whileBusy(async () => {
    const consequence =
      "Your name, times, ratings and moves are erased from this server for good. The record in this browser stays.";
    if (!(await confirmed("Erase yourself from the server?", consequence, "Erase"))) return;
    await api("api/players/me", { method: "DELETE", key: identity.key });
    identity.player = "";
    forget("room");
    fill(ownPage);
    toast("Your name and results are erased from the server");
  });
  return h(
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
}
