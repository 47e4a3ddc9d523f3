// Hints follow one whole winning line, since fresh single hints can lead round in a circle.

import { cardName, moveLabel, readMove } from "../../game/cards.js";
import { movesOf } from "../../game/game.js";
import { finishingMoves } from "../../game/rules.js";
import { askSolver } from "../../net/http.js";
import { announce, toast } from "../../ui/announce.js";
import { fill, h } from "../../ui/dom.js";
import { plural } from "../../ui/format.js";
import { dismissButton, notice } from "../table/notices.js";

/** @import { Game } from "../../game/game.js" */
/** @import { Solo } from "../../game/solo.js" */
/** @import { Advice } from "../../protocol.js" */
/** @import { Table } from "../table/table.js" */

const VERDICTS = {
  turned: "This position cannot be won.",
  unwinnable: "This deal cannot be won, however it is played.",
  undecided: "The solver found no win from here in its time.",
};

export class Hints {
  #solo;
  #table;
  #signal;
  /** Moves that win from the deal. @type {string[]} */
  #plan = [];
  /** What the solver said of a game that is off the plan. @type {{ game: Game, text: string } | null} */
  #verdict = null;
  #open = false;
  #asking = false;

  /** @type {import("../table/tools.js").Tool} */
  tool = {
    label: "Hint",
    caution: "sends moves",
    icon: "hint",
    key: "h",
    can: () => this.#solo.live,
    run: () => this.#ask(),
  };

  /**
   * @param {Solo} solo
   * @param {() => Table} table
   * @param {AbortSignal} signal
   */
  constructor(solo, table, signal) {
    this.#solo = solo;
    this.#table = table;
    this.#signal = signal;
  }

  /** Shows the next move for as long as the player keeps to the line. */
  refresh() {
    const { board, advice } = this.#table();
    const verdict = this.#verdict?.game === this.#solo.game && this.#verdict.text;
    const next = this.#nextMove();
    if (!next && !verdict) this.#open = false;
    const shown = this.#open && !finishingMoves(this.#solo.game.position);
    board.hint(shown ? next : undefined);
    if (this.#asking) fill(advice, notice("Looking for a way to win…"));
    else
      fill(advice, shown && (next ? this.#moveNotice(next) : this.#verdictNotice(verdict || "")));
  }

  async #ask() {
    if (this.#asking) return;
    if (!this.#nextMove()) await this.#fetchPlan();
    // The game may have been opened again since, and this copy must not be saved over it.
    if (this.#signal.aborted) return;
    this.#open = true;
    this.refresh();
    const next = this.#nextMove();
    if (this.#plan.length) this.#solo.markHinted();
    if (this.#open)
      announce(next ? `Hint: ${moveLabel(next, cardName)}.` : (this.#verdict?.text ?? ""));
    const { cursor } = this.#table();
    if (next && cursor.card) cursor.focus(readMove(next).card);
  }

  async #fetchPlan() {
    const { variant, deal, game } = this.#solo;
    const moves = movesOf(game);
    this.#asking = true;
    this.refresh();
    try {
      /** @type {Advice} */
      const { outcome, kept, line } = await askSolver("api/hints", {
        body: { variant, deal, moves },
        signal: this.#signal,
      });
      this.#plan = kept === null ? [] : [...moves.slice(0, kept), ...line];
      this.#verdict = outcome === "winnable" ? null : { game, text: VERDICTS[outcome] };
    } catch (error) {
      if (!this.#signal.aborted) toast(/** @type {Error} */ (error).message);
    } finally {
      this.#asking = false;
    }
  }

  /** How many undos lead back to the plan. */
  #strayed() {
    const moves = movesOf(this.#solo.game);
    const fork = moves.findIndex((move, i) => move !== this.#plan[i]);
    return fork < 0 ? 0 : moves.length - fork;
  }

  #nextMove() {
    return this.#strayed() ? undefined : this.#plan[this.#solo.game.line.length];
  }

  /** @param {string} move */
  #moveNotice(move) {
    const play = () => this.#table().act(move);
    return notice(
      h("strong", null, moveLabel(move)),
      h("button", { id: "hint-action", class: "compact primary", onclick: play }, "Play it"),
      this.#closeButton(),
    );
  }

  /** @param {string} text */
  #verdictNotice(text) {
    const undos = this.#plan.length ? this.#strayed() : 0;
    const goBack = () => {
      for (let left = undos; left > 0; left--) this.#table().act("undo");
      this.#ask();
    };
    return notice(
      [h("strong", null, text), undos > 0 && ` It was winnable ${plural(undos, "move")} ago.`],
      undos > 0 &&
        h(
          "button",
          { id: "hint-action", class: "compact primary", onclick: goBack },
          `Undo ${undos}`,
        ),
      this.#closeButton(),
    );
  }

  #closeButton() {
    return dismissButton("Close the hint", () => {
      this.#open = false;
      this.refresh();
    });
  }
}
