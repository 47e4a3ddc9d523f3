// `#/against/RACE/PLAYER`: a challenge to race someone's recorded run.

import { VARIANTS } from "../game/variants.js";
import { api, path } from "../net/http.js";
import { h, setTitle } from "../ui/dom.js";
import { dateTime } from "../ui/format.js";
import { messagePage } from "../ui/problem.js";
import { outcome } from "../ui/results.js";
import { entryForm, openRoom } from "./entry.js";

/** @type {import("../router.js").Screen["mount"]} */
export async function mount(root, { params: [race, player] }, signal) {
  if (!player) throw new Error("This link is cut short.");
  /** @type {import("../protocol.js").Result} */
  const { variant, rows, deal, secret_until } = await api(path`api/races/${race}`);
  if (signal.aborted) return;
  const run = rows.find((row) => row.player === player && !row.erased);
  if (!run) throw new Error("That run is not in this race. Its player may have erased it.");
  if (!deal) throw new Error(`This deal is secret until ${dateTime(secret_until ?? 0)}.`);

  const { name, rule } = VARIANTS[variant];
  const feat = run.status === "won" ? outcome(run) : `a score of ${outcome(run)}`;
  setTitle(`Race ${run.name}`);
  root.append(
    messagePage(
      `Can you beat ${feat}?`,
      h(
        "p",
        null,
        "Race a recording of ",
        h("strong", null, h("bdi", null, run.name)),
        ` on the same deal of ${name}: ${rule.toLowerCase()}.`,
      ),
      entryForm("Start the race", () => openRoom({ variant, recording: { race, player } })),
    ),
  );
}
