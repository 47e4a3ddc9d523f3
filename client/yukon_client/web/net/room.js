// A room as the server last told it, for a player or a spectator.

import { randomHex } from "../game/identity.js";
import { PROTOCOL } from "./constants.js";
import { Socket } from "./socket.js";

/** @import { Message, Player, ProgressRow, Refused } from "../protocol.js" */
/** @import { Result, RoomState, Welcome } from "../protocol.js" */

/**
 * A refusal as a player should read it, without the path of the field at fault.
 * @param {Refused} refusal
 */
export const reasonOf = ({ code, message }) =>
  code === "bad_message" ? message.replace(/^[\w.]+: /, "") : message;

/** @param {string} phase */
export const isRunning = (phase) => phase === "countdown" || phase === "racing";

/** @param {Player[]} players */
export const nextRacers = (players) =>
  players.filter((player) => player.present && !player.sitting_out);

export class Room {
  /** @type {Welcome | null} */
  welcome = null;
  /** @type {RoomState | null} */
  state = null;
  /** The rows of `state.race`, by player. @type {Map<string, ProgressRow>} */
  progress = new Map();
  /** That of `state.race`, once it is over. @type {Result | null} */
  result = null;
  /** The last refusal, which says why when arrival fails. @type {Refused | null} */
  refusal = null;

  /**
   * @param {string} path `ws/rooms/CODE` or `ws/watch/TOKEN`.
   * @param {{ key: string, name: string } | null} player Null to watch.
   * @param {(message: Message | null) => void} onChange Called with each message once it is taken
   *   in, and with null when `socket.link` changes.
   * @param {AbortSignal} signal
   */
  constructor(path, player, onChange, signal) {
    const tab = randomHex(8);
    this.socket = new Socket(
      path,
      {
        hello: () => {
          if (!player) return { type: "watch", protocol: PROTOCOL };
          const { key, name } = player;
          return { type: "join", protocol: PROTOCOL, key, name, bot: false, tab };
        },
        onLink: () => onChange(null),
        onMessage: (message) => {
          this.#take(message);
          onChange(message);
        },
      },
      signal,
    );
  }

  /** The race's clock by the server's time, in milliseconds. In a countdown `elapsed` is negative. */
  get time() {
    const now = this.socket.clock.now();
    const [start, end] = [this.state?.starts_at ?? now, this.state?.ends_at ?? now];
    return { elapsed: Math.min(now, end) - start, left: end - Math.max(now, start) };
  }

  /** @param {string | null | undefined} id */
  player(id) {
    return this.state?.players.find((player) => player.player === id);
  }

  /** @param {Message} message */
  #take(message) {
    switch (message.type) {
      case "welcome":
        this.welcome = message;
        this.refusal = null;
        break;
      case "room":
        if (message.race !== this.state?.race) {
          this.progress = new Map();
          this.result = null;
        }
        this.state = message;
        this.socket.clock.heard(message.now);
        break;
      case "progress":
        if (message.race !== this.state?.race) break;
        for (const row of message.rows) this.progress.set(row.player, row);
        break;
      case "result":
        if (message.race === this.state?.race) this.result = message;
        break;
      case "refused":
        this.refusal = message;
    }
  }
}
