// A racer's run, worked out once so that any moment of it can be shown at once.

import { movesOf, play, playAll } from "../../game/game.js";
import { score } from "../../game/rules.js";

/** @import { Position } from "../../game/cards.js" */
/** @import { Game } from "../../game/game.js" */
/** @import { TurnUp } from "../../game/rules.js" */
/** @import { TimedAction } from "../../protocol.js" */

/**
 * @typedef {{ start: Game, turnUp: TurnUp }} Deal
 *
 * @typedef {object} Frame What an action led to. The first frame is the deal, and has none.
 * @property {number} at
 * @property {string} action
 * @property {Position} position
 * @property {number} score
 */

export class Run {
  /** @type {Frame[]} */
  frames;
  /** The frame that made each move of the final line, which has no undone moves. @type {number[]} */
  madeBy = [];
  #deal;
  #line;

  /**
   * @param {Deal} deal
   * @param {TimedAction[]} actions
   */
  constructor(deal, actions) {
    let game = deal.start;
    let last = 0;
    this.frames = [{ at: 0, action: "", position: game.position, score: score(game.position) }];
    for (const { at, action } of actions) {
      game = play(game, action, deal.turnUp);
      // Actions that arrived in one millisecond still get a step each.
      last = Math.max(at, last + 1);
      this.madeBy.splice(game.line.length);
      while (this.madeBy.length < game.line.length) this.madeBy.push(this.frames.length);
      this.frames.push({ at: last, action, position: game.position, score: score(game.position) });
    }
    this.#deal = deal;
    this.#line = movesOf(game);
  }

  /** The last frame that is not after this time. @param {number} time */
  indexAt(time) {
    let [low, high] = [0, this.frames.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.frames[middle].at <= time) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** The deal as it stood after so many moves of the final line. @type {(moves: number) => Deal} */
  after(moves) {
    const { start, turnUp } = this.#deal;
    return { start: playAll(start, this.#line.slice(0, moves), turnUp), turnUp };
  }
}
