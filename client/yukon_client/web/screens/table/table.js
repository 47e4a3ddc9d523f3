// The table that races and solo games share: the board, its tools, and what it tells the player.

import { Board } from "../../board/board.js";
import { Cursor } from "../../board/cursor.js";
import { watchGestures } from "../../board/gestures.js";
import { cardName, moveOf } from "../../game/cards.js";
import { deadEnd } from "../../game/dead-end.js";
import { IllegalMove, finishingMoves, isWon, placesFor, tapMove } from "../../game/rules.js";
import { announce, toast } from "../../ui/announce.js";
import { clockFace } from "../../ui/clocks.js";
import { fill, h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { sound } from "../../ui/sound.js";
import { watchKeys } from "./keys.js";
import { openMenu } from "./menu.js";
import { narrate } from "./narration.js";
import { DEAD_ENDS, deadEndNotice, finishNotice, retireRule, ruleNotice } from "./notices.js";
import { toolButton } from "./tools.js";

/** @import { Place } from "../../game/cards.js" */
/** @import { Game } from "../../game/game.js" */
/** @import { LineStep, Variant } from "../../protocol.js" */
/** @import { Tool } from "./tools.js" */

/**
 * @typedef {object} Session A game being played.
 * @property {Game} game
 * @property {boolean} live Whether it takes actions now.
 * @property {(action: string, revealed?: string | null) => void} act Throws IllegalMove.
 *
 * @typedef {object} Setting What differs between a race and a solo game.
 * @property {Variant} variant
 * @property {string} title
 * @property {Node[]} status What stands beside the clock.
 * @property {HTMLElement} side What stands beside the board.
 * @property {Tool} giveUp The way out of a dead end.
 * @property {Tool[]} [tools] Others.
 * @property {import("./menu.js").Entry[]} [menu] What the menu offers besides its own entries.
 * @property {() => string} summary How things stand, for a screen reader.
 * @property {() => void} [onChange]
 */

export class Table {
  clock = clockFace();
  /** For what is laid over the board, such as the countdown. */
  overlay = h("div", { class: "table-overlay" });
  /** A notice of the owner's, which goes before the table's own. */
  advice = h("div", { class: "notice-slot" });
  #notice = h("div", { class: "notice-slot" });
  #session;
  #setting;
  /** What redo would play, the next step last. @type {LineStep[]} */
  #undone = [];
  /** The length of the line that those steps follow. */
  #depth = 0;
  /** @type {ReturnType<typeof deadEnd>} */
  #deadEnd = null;
  /** @type {Game | null} */
  #shown = null;

  /**
   * @param {Session} session
   * @param {Setting} setting
   * @param {AbortSignal} signal
   */
  constructor(session, setting, signal) {
    this.#session = session;
    this.#setting = setting;
    this.board = new Board(
      { label: "Cards. Press question mark for the keys.", playable: true },
      signal,
    );
    const hands = {
      live: () => session.live,
      placesFor: (/** @type {string} */ card) => placesFor(session.game.position, card),
      tap: (/** @type {string} */ card) => this.#tap(card),
      drop: (/** @type {string} */ card, /** @type {Place} */ to) => this.act(moveOf(card, to)),
    };
    this.cursor = new Cursor(this.board, hands, signal);
    watchGestures(this.board, hands, signal);

    const canUndo = () => session.live && session.game.line.length > 0;
    const canRedo = () => session.live && this.#undone.length > 0;
    /** @type {Record<"undo" | "redo" | "restart", Tool>} */
    // prettier-ignore
    this.tools = {
      undo: { label: "Undo", icon: "undo", key: "z", repeats: true, can: canUndo, run: () => this.act("undo") },
      redo: { label: "Redo", icon: "redo", key: "y", repeats: true, can: canRedo, run: () => this.#redo() },
      restart: { label: "Restart", icon: "restart", key: "r", can: canUndo, run: () => this.act("restart") },
    };
    const { undo, redo, restart } = this.tools;
    const tools = [undo, redo, ...(setting.tools ?? []), restart, setting.giveUp];
    this.buttons = tools.map((tool) => toolButton(tool, signal));
    const finish = () => this.act("finish");
    watchKeys(
      { cursor: this.cursor, hands, tools, finish, session, summary: setting.summary },
      signal,
    );

    const menu = () => openMenu(setting.variant, setting.menu);
    this.element = h(
      "div",
      { class: "table full-screen" },
      h(
        "div",
        { class: "table-bar" },
        h("a", { class: "button quiet square", href: "#/", "aria-label": "Home" }, icon("back")),
        h("h1", { tabindex: -1 }, setting.title),
        h("div", { class: "table-status" }, this.clock.element, setting.status),
        h("button", { class: "quiet square", "aria-label": "Menu", onclick: menu }, icon("more")),
      ),
      this.board.element,
      this.overlay,
      h("div", { class: "table-side" }, setting.side),
      h("div", { class: "table-notices" }, this.advice, this.#notice),
      h(
        "div",
        { class: "table-tools" },
        this.buttons.map(({ element }) => element),
      ),
    );
  }

  /**
   * Shows the session as it now is.
   * @param {"slide" | "deal"} [motion]
   */
  refresh(motion) {
    const { game, live } = this.#session;
    // A refusal or another device has changed the line, so what was undone no longer follows it.
    if (game.line.length !== this.#depth) this.#undone = [];
    this.#depth = game.line.length;
    if (game !== this.#shown) {
      this.board.show(game.position, motion);
      const stuck = deadEnd(game.position);
      if (this.#shown) this.#remarkOn(this.#shown, game);
      if (live && stuck && !this.#deadEnd) announce(DEAD_ENDS[stuck]);
      this.#deadEnd = stuck;
      this.#shown = game;
    }
    for (const button of this.buttons) button.refresh();
    fill(this.#notice, this.#currentNotice());
    this.#setting.onChange?.();
  }

  /**
   * Plays an action, or says why not.
   * @param {string} action
   * @param {string | null} [revealed]
   */
  act(action, revealed) {
    if (!this.#session.live) return;
    const { line } = this.#session.game;
    try {
      this.#session.act(action, revealed);
    } catch (error) {
      if (!(error instanceof IllegalMove)) throw error;
      sound("no");
      return toast(error.message);
    }
    this.#depth = this.#session.game.line.length;
    if (this.#depth < line.length) this.#undone.push(...line.slice(this.#depth).reverse());
    else if (this.#undone.pop()?.move !== action) this.#undone = [];
    if (action === "restart") toast("Back at the deal. Redo goes forward again.");
    sound(action.endsWith("F") ? "home" : "move");
    this.refresh();
  }

  /** @param {string} card */
  #tap(card) {
    if (!this.#session.live) return;
    const move = tapMove(this.#session.game.position, card);
    if (move) return this.act(move);
    this.board.shake(card);
    sound("no");
    announce(`${cardName(card)} has nowhere to go`);
  }

  #redo() {
    const step = this.#undone.at(-1);
    if (step) this.act(step.move, step.revealed);
  }

  /** @type {(before: Game, game: Game) => void} */
  #remarkOn(before, game) {
    const news = narrate(before, game);
    if (news) announce(news);
    if (isWon(game.position) && !isWon(before.position)) {
      this.board.celebrate();
      retireRule(game.position.variant);
      sound("win");
    }
  }

  #currentNotice() {
    const { game, live } = this.#session;
    if (live && finishingMoves(game.position)) return finishNotice(() => this.act("finish"));
    const { undo, restart } = this.tools;
    if (live && this.#deadEnd)
      return deadEndNotice(this.#deadEnd, [undo, restart, this.#setting.giveUp]);
    return ruleNotice(this.#setting.variant, () => this.refresh());
  }
}
