// A line of the solver's, to step through in a dialog.

import { Board } from "../../board/board.js";
import { moveLabel } from "../../game/cards.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { Run } from "./run.js";
import { Transport } from "./transport.js";

const MOVE_MS = 1000;

/** @type {(title: string, from: import("./run.js").Deal, line: string[]) => void} */
export function openWinningLine(title, from, line) {
  const open = new AbortController();
  const run = new Run(
    from,
    line.map((action, i) => ({ action, at: (i + 1) * MOVE_MS })),
  );
  const board = new Board({ label: "The position" }, open.signal);
  const caption = h("p", { class: "caption", role: "status" });
  let shown = -1;

  /** @type {(time: number, jumped: boolean) => void} */
  function onTime(time, jumped) {
    if (shown === run.indexAt(time)) return;
    shown = run.indexAt(time);
    const next = line[shown];
    board.show(run.frames[shown].position, jumped ? "none" : "slide");
    board.hint(next);
    caption.textContent = next ? `Next: ${moveLabel(next)}` : "Won";
  }
  const describe = (/** @type {number} */ time) => `${run.indexAt(time)} of ${line.length}`;
  const transport = new Transport({ speed: 1, describe, onTime }, open.signal);
  const dialog = openDialog(title, board.element, caption, transport.element);
  dialog.classList.add("replay", "winning-line");
  dialog.addEventListener("close", () => open.abort());
  transport.setStops(run.frames.map(({ at }) => at));
}

/** @param {import("../../protocol.js").Advice["outcome"]} outcome */
export const whyNoLine = (outcome) =>
  outcome === "unwinnable"
    ? "This deal cannot be won, whatever is played."
    : "Not decided: the solver ran out of time on this deal.";
