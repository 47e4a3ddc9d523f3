// The deal that was raced: its name, the proof that it was fixed beforehand, and ways to use it.

import { askSolver, path } from "../../net/http.js";
import { whileBusy } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { boardLink } from "../leaderboards/boards.js";
import { openWinningLine, whyNoLine } from "./winning-line.js";

/** @import { Result } from "../../protocol.js" */
/** @import { Deal } from "./run.js" */

/** @type {(result: Result, name: string, deal: Deal, signal: AbortSignal) => HTMLElement} */
export function dealPanel({ race, variant, daily, commitment }, name, deal, signal) {
  const verdict = h("p", { class: "note", role: "status" });
  const solve = whileBusy(async () => {
    const { outcome, line } = await askSolver(path`api/races/${race}/review`, { signal });
    if (signal.aborted) return;
    if (outcome === "winnable") openWinningLine("The solver's line", deal, line);
    else verdict.textContent = whyNoLine(outcome);
  });
  const board = boardLink(variant, daily ? `daily-${daily}` : `deal-${name}`);
  return h(
    "section",
    { class: "panel stack" },
    h("h2", null, "The deal"),
    h(
      "div",
      { class: "row" },
      h("button", { onclick: solve }, icon("hint"), "Solver's line"),
      h("a", { class: "button", href: `#/solo/${variant}/${name}` }, icon("cards"), "Play it solo"),
      h("a", { class: "button", href: board }, icon("trophy"), "Its leaderboard"),
    ),
    verdict,
    commitment && proof(name, commitment),
  );
}

/** @type {(seed: string, commitment: string) => HTMLElement} */
const proof = (seed, commitment) =>
  h(
    "details",
    null,
    h("summary", null, "Seed and commitment"),
    h(
      "div",
      { class: "stack small" },
      h(
        "p",
        null,
        "The seed decides the deal, and was secret during the race. Its SHA-256, the commitment, ",
        "was sent to everyone before the start, so the deal cannot have been changed since.",
      ),
      [
        ["Seed", seed],
        ["Commitment", commitment],
        ["To check", `printf ${seed} | shasum -a 256`],
      ].map(([label, text]) => h("p", null, h("strong", null, label, " "), h("code", null, text))),
    ),
  );
