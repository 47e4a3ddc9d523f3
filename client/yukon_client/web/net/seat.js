// A racer's game: what the server has confirmed, plus the actions on their way to it.

import { play } from "../game/game.js";
import { IllegalMove } from "../game/rules.js";
import { forget, load, save } from "../game/storage.js";

/** @import { Game } from "../game/game.js" */
/** @import { Ack, BoardState, Request } from "../protocol.js" */

/** @typedef {{ action: string, revealed: string | null }} Pending */

/** The protocol promises space for this many unanswered actions. The rest wait their turn. */
const MOST_IN_FLIGHT = 32;

/** @type {(game: Game, pending: Pending) => Game} */
const apply = (game, { action, revealed }) => play(game, action, () => revealed);

/** @type {(board: BoardState) => Game} */
const gameOf = ({ variant, columns, foundations, line }) => ({
  position: { variant, columns, foundations },
  line,
});

export class Seat {
  #send;
  #confirmed;
  #seq;
  /** @type {Pending[]} */
  #pending = [];
  /** How many of the pending have gone out on this connection. Null until it brings a board. */
  #sent = /** @type {number | null} */ (null);
  /** Refusals still to come for actions that were sent after a refused one, and dropped. */
  #doomed = 0;

  /**
   * @param {BoardState} board
   * @param {(request: Request) => void} send
   */
  constructor(board, send) {
    this.race = board.race;
    this.game = this.#confirmed = gameOf(board);
    this.#send = send;
    this.#seq = board.seq;
    // Moves made without a network outlast a reload.
    const unsent = load("unsent");
    if (unsent?.race === board.race && Array.isArray(unsent.actions)) {
      this.#seq = unsent.seq;
      this.#pending = unsent.actions.map((/** @type {unknown} */ action) => ({
        action: String(action),
        revealed: null,
      }));
    }
    this.rejoined(board);
  }

  get resigning() {
    return this.#pending.some(({ action }) => action === "resign");
  }

  /**
   * Shows an action at once and sends it. Throws IllegalMove.
   * @param {string} action
   * @param {string | null} [revealed] What it turns up, where the player has seen that before.
   */
  act(action, revealed = null) {
    this.game = apply(this.game, { action, revealed });
    this.#pending.push({ action, revealed });
    this.#flush();
  }

  /** @param {BoardState} board */
  rejoined(board) {
    const arrived = board.seq - this.#seq;
    // A server that is behind has lost moves, and the later ones would mean something else.
    this.#pending = arrived >= 0 ? this.#pending.slice(arrived) : [];
    this.#confirmed = gameOf(board);
    this.#seq = board.seq;
    this.#sent = this.#doomed = 0;
    this.#replay();
  }

  disconnected() {
    this.#sent = null;
  }

  /** @param {Ack} ack */
  acknowledged({ seq, revealed }) {
    if (seq !== this.#seq + 1 || !this.#sent) return;
    const [{ action }] = this.#pending.splice(0, 1);
    this.#confirmed = apply(this.#confirmed, { action, revealed });
    this.#seq = seq;
    this.#sent -= 1;
    this.#doomed = 0;
    this.#replay();
  }

  /** @returns {boolean} Whether the refusal is news, and has put cards back. */
  refused() {
    if (this.#doomed) {
      this.#doomed -= 1;
      return false;
    }
    if (!this.#sent) return false;
    this.#doomed = this.#sent - 1;
    this.#sent = 0;
    this.abandon();
    return true;
  }

  /** Drops whatever is not confirmed. */
  abandon() {
    this.#pending = [];
    this.#replay();
  }

  #replay() {
    this.game = this.#confirmed;
    for (const [index, pending] of this.#pending.entries()) {
      try {
        this.game = apply(this.game, pending);
      } catch (error) {
        if (!(error instanceof IllegalMove)) throw error;
        this.#pending.length = index;
      }
    }
    this.#flush();
  }

  #flush() {
    const actions = this.#pending.map(({ action }) => action);
    if (actions.length) save("unsent", { race: this.race, seq: this.#seq, actions });
    else forget("unsent");
    while (this.#sent !== null && this.#sent < Math.min(actions.length, MOST_IN_FLIGHT)) {
      const action = actions[this.#sent++];
      this.#send({ type: "play", race: this.race, seq: this.#seq + this.#sent, action });
    }
  }
}
