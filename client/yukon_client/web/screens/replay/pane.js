// One racer's board in a replay, with the review of their run.

import { Board } from "../../board/board.js";
import { moveLabel } from "../../game/cards.js";
import { TOP_SCORE, isWon } from "../../game/rules.js";
import { askSolver, path } from "../../net/http.js";
import { fill, h } from "../../ui/dom.js";
import { clockTime, plural } from "../../ui/format.js";
import { playerName } from "../../ui/names.js";
import { outcome } from "../../ui/results.js";
import { openWinningLine, whyNoLine } from "./winning-line.js";

/** @import { Advice, Result, ResultRow } from "../../protocol.js" */
/** @import { Run } from "./run.js" */

/** @type {Record<string, string>} */
const ACTIONS = { "": "The deal", undo: "Undo", restart: "Restart", resign: "Resigned" };

export class Pane {
  /** The frame whose move lost the deal, once the review has found one. @type {number | null} */
  turn = null;
  #index = -1;
  #score = h("span", { class: "number" });
  #caption = h("p", { class: "caption small" });
  #review = h("div", { class: "review small" });
  #open = new AbortController();
  #board;
  #race;
  #replay;

  /**
   * @param {{ result: Result, row: ResultRow, run: Run, hue: number }} racer
   * @param {{ seek: (time: number) => void, onReview: () => void }} replay
   */
  constructor({ result, row, run, hue }, replay) {
    this.row = row;
    this.run = run;
    this.hue = hue;
    this.#race = result.race;
    this.#replay = replay;
    this.#board = new Board({ label: `${row.name}'s board` }, this.#open.signal);
    this.element = h(
      "section",
      { class: "pane", "aria-label": row.name, "--hue": hue },
      h("h2", null, playerName(row, { among: result.rows }), this.#score),
      this.#board.element,
      this.#caption,
      this.#review,
    );
    if (row.status === "won")
      this.#say(`Won in ${outcome(row)}, with ${plural(row.moves, "move")}.`);
    else this.#askForReview();
  }

  close() {
    this.#open.abort();
  }

  /** @type {(time: number, jumped: boolean) => void} */
  show(time, jumped) {
    const index = this.run.indexAt(time);
    if (index === this.#index) return;
    this.#index = index;
    const { position, action, score } = this.run.frames[index];
    const losing = this.turn === index + 1 ? this.run.frames[index + 1].action : undefined;
    const lost = this.turn !== null && index >= this.turn;
    this.#board.show(position, jumped ? "none" : "slide");
    this.#board.hint(losing);
    this.#score.textContent = `${score} of ${TOP_SCORE}`;
    fill(
      this.#caption,
      losing
        ? h("strong", { class: "error" }, `Next: ${moveLabel(losing)}, which loses`)
        : h("span", null, isWon(position) ? "Won" : (ACTIONS[action] ?? moveLabel(action))),
      lost && h("span", { class: "error" }, "No way to win"),
    );
  }

  async #askForReview() {
    this.#say("The solver is looking at this run…");
    try {
      const address = path`api/races/${this.#race}/review/${this.row.player}`;
      this.#explain(await askSolver(address, { signal: this.#open.signal }));
    } catch (error) {
      this.#say(
        /** @type {Error} */ (error).message,
        button("Try again", () => this.#askForReview()),
      );
    }
  }

  /** @param {Advice} advice */
  #explain({ outcome, kept, losing_move, line }) {
    if (kept === null) return this.#say(whyNoLine(outcome));
    const { run } = this;
    const title = `How ${this.row.name} could have won`;
    const winning = button("Winning line", () => openWinningLine(title, run.after(kept), line));
    if (outcome === "winnable") {
      return this.#say(
        `It could still be won at the end, in ${plural(line.length, "move")}.`,
        winning,
      );
    }
    const next = run.madeBy[kept];
    const jump = button("Last winnable position", () => this.#replay.seek(run.frames[next].at - 1));
    const when = clockTime(run.frames[next].at);
    if (!losing_move) {
      const text = `Not decided: it could still be won at ${when}. After that the solver ran out of time.`;
      return this.#say(text, jump, winning);
    }
    this.#say(`${moveLabel(losing_move)} at ${when} lost the deal.`, jump, winning);
    this.turn = next;
    this.#index = -1;
    this.#replay.onReview();
  }

  /** @type {(text: string, ...buttons: HTMLElement[]) => void} */
  #say(text, ...buttons) {
    this.#review.replaceChildren(h("p", null, text), h("div", { class: "row" }, buttons));
  }
}

/** @type {(text: string, onclick: () => void) => HTMLElement} */
const button = (text, onclick) => h("button", { class: "compact", onclick }, text);
