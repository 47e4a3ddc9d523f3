// A game alone: judged here, and saved after every move.

import { dealt, movesOf, play, playAll, turnUpFrom } from "./game.js";
import { randomHex } from "./identity.js";
import { record } from "./record.js";
import { isWon } from "./rules.js";
import { forget, load, namesUnder, save } from "./storage.js";
import { isVariant } from "./variants.js";

/** @import { Layout, Variant } from "../protocol.js" */

/**
 * @typedef {object} Saved
 * @property {Variant} variant
 * @property {Layout} layout
 * @property {string[]} moves
 * @property {string | null} id Its entry in the record. The rest of a race has none.
 * @property {number | null} began When the first move was made.
 * @property {number} touched
 * @property {number} elapsed
 * @property {boolean} hinted
 */

const FOLDER = "solo/";
const GAMES_KEPT = 20;

/** @type {(variant: string, deal: string) => string} */
const nameOf = (variant, deal) => `${FOLDER}${variant}/${deal}`;

export class Solo {
  #saved;
  #turnUp;
  /** When the clock last started, if it is running. @type {number | null} */
  #since = null;

  /** Throws if what was saved is damaged. @param {Saved} saved */
  constructor(saved) {
    const { variant, layout, moves, elapsed } = saved;
    const cards = layout.columns.flat().filter((card) => /^<?[A2-9TJQK][CDHS]>?$/.test(card));
    const whole = layout.columns.length === 7 && new Set(cards).size === 52;
    if (!whole || !isVariant(variant) || !(elapsed >= 0) || typeof layout.deal !== "string") {
      throw new Error("The saved game is damaged.");
    }
    this.#saved = saved;
    this.#turnUp = turnUpFrom(layout.columns);
    this.variant = variant;
    this.deal = layout.deal;
    this.game = playAll(dealt(variant, layout.columns), moves, this.#turnUp);
  }

  /**
   * Starts and saves a game. With `moves` it carries on from a race, and is left out of the record.
   * @type {(variant: Variant, layout: Layout, moves?: string[]) => Solo}
   */
  static start(variant, layout, moves) {
    const id = moves ? null : randomHex(8);
    const fresh = { id, began: null, touched: 0, elapsed: 0, hinted: false };
    const solo = new Solo({ variant, layout, moves: moves ?? [], ...fresh });
    solo.#save();
    savedNames().slice(GAMES_KEPT).forEach(forget);
    return solo;
  }

  /** @type {(variant: string, deal: string) => Solo | null} */
  static resume(variant, deal) {
    return restore(nameOf(variant, deal));
  }

  /** The unfinished game that was played last. */
  static latest() {
    const name = savedNames().find((name) => load(name)?.began);
    return name ? restore(name) : null;
  }

  get live() {
    return !isWon(this.game.position);
  }

  get hinted() {
    return this.#saved.hinted;
  }

  get address() {
    return `#/solo/${this.variant}/${this.deal}`;
  }

  /** Time at the table since the first move, in milliseconds. */
  get elapsed() {
    const running = this.#since === null ? 0 : performance.now() - this.#since;
    return Math.round(this.#saved.elapsed + running);
  }

  /** Throws IllegalMove. @param {string} action */
  act(action) {
    this.game = play(this.game, action, this.#turnUp);
    const at = (this.#saved.began ??= Date.now());
    this.#setClock(true);
    this.#save();
    const { id, variant, hinted } = this.#saved;
    const outcome = this.live ? "open" : "won";
    const time_ms = this.live || hinted ? null : this.elapsed;
    if (id) record({ id, mode: "solo", variant, at, outcome, time_ms, first: false });
  }

  markHinted() {
    this.#saved.hinted = true;
    this.#save();
  }

  /** The clock stands while the table is out of sight. @param {boolean} running */
  runClock(running) {
    this.#setClock(running);
    // Another tab may have played on, and its moves are worth more than this one's clock.
    if (load(this.#name)?.touched === this.#saved.touched) this.#save();
  }

  /** @param {boolean} running */
  #setClock(running) {
    this.#saved.elapsed = this.elapsed;
    this.#since = running && this.live && this.#saved.began ? performance.now() : null;
  }

  get #name() {
    return nameOf(this.variant, this.deal);
  }

  #save() {
    if (!this.live) return forget(this.#name);
    this.#saved.touched = Date.now();
    save(this.#name, { ...this.#saved, moves: movesOf(this.game), elapsed: this.elapsed });
  }
}

/** @param {string} name */
function restore(name) {
  try {
    return new Solo(load(name));
  } catch {
    return null;
  }
}

/** The most recently played first. */
function savedNames() {
  const touched = new Map(namesUnder(FOLDER).map((name) => [name, load(name)?.touched ?? 0]));
  return [...touched.keys()].sort((a, b) => touched.get(b) - touched.get(a));
}
