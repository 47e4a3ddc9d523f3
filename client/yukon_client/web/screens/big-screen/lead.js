// Who leads a race, and how often that has changed while this page watched.

/** @import { Standing } from "../../game/standings.js" */

export class Lead {
  /** @type {string | null} */
  leader = null;
  /** Whom the leader overtook. @type {string | null} */
  overtaken = null;
  /** When, on the race's clock. */
  since = 0;
  changes = 0;

  /**
   * @param {Standing[]} rows
   * @returns {boolean} Whether there is a new leader.
   */
  follow([first]) {
    if (!first?.best || first.player === this.leader) return false;
    if (this.leader) this.changes++;
    [this.overtaken, this.leader, this.since] = [this.leader, first.player, first.best_ms];
    return true;
  }
}
