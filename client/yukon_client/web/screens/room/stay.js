// Keeps the connection to a room, and shows the lobby or the table as the room moves on.

import { identity } from "../../game/identity.js";
import { save } from "../../game/storage.js";
import { TRY_AGAIN } from "../../net/constants.js";
import { path } from "../../net/http.js";
import { Room, isRunning, reasonOf } from "../../net/room.js";
import { Seat } from "../../net/seat.js";
import { toast } from "../../ui/announce.js";
import { connectionBadge } from "../../ui/connection.js";
import { h } from "../../ui/dom.js";
import { explainClose } from "./door.js";
import { lobbyView } from "./lobby.js";
import { raceView } from "./race.js";
import { recordRace } from "./race-record.js";

/** @import { Message, Player, Request, RoomState, ServerInfo } from "../../protocol.js" */

/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {(message: Message | null) => void} update
 * @property {() => number} [lingerMs] How much longer it wants to be seen once its race is over.
 */

/** One player's stay in a room: what its views read, and send through. */
export class Stay {
  /** @type {Seat | null} */
  seat = null;
  connection = connectionBadge();
  #root;
  #startAtOnce;
  #signal;
  /** @type {{ name: string, view: View, stop: AbortController } | null} */
  #showing = null;
  #linger = 0;
  /** As last listed: a removed player leaves the list before the socket closes. @type {Player | undefined} */
  #me;

  /**
   * @param {HTMLElement} root
   * @param {string} code
   * @param {ServerInfo} server
   * @param {boolean} startAtOnce
   * @param {AbortSignal} signal
   */
  constructor(root, code, server, startAtOnce, signal) {
    this.#root = root;
    this.#startAtOnce = startAtOnce;
    this.#signal = signal;
    this.code = code;
    this.server = server;
    this.room = new Room(
      path`ws/rooms/${code}`,
      identity,
      (message) => this.#hear(message),
      signal,
    );
    root.replaceChildren(h("div", { class: "page narrow arriving" }, this.connection.element));
    signal.addEventListener("abort", () => this.#hide());
  }

  /** Views exist only once the room and this player's place in it are known. */
  get state() {
    return /** @type {RoomState} */ (this.room.state);
  }

  get me() {
    return /** @type {Player} */ (this.#me);
  }

  get hosting() {
    return this.state.host === this.me.player;
  }

  get raceRunning() {
    return isRunning(this.state.phase);
  }

  /** @param {Request} request */
  send(request) {
    if (!this.room.socket.send(request)) toast("Not connected. Try again in a moment.");
  }

  /** @param {Message | null} message */
  #hear(message) {
    const { link } = this.room.socket;
    if (!message) this.connection.show(link);
    if (link.state === "closed") return this.#close();
    if (link.state === "lost") this.seat?.disconnected();
    if (!message && link.code === TRY_AGAIN && link.reason) toast(link.reason);
    if (message) this.#take(message);
    // After a close, the state of before is shown again only when the server has renewed it.
    if (!this.me || (!this.#showing && message?.type !== "room")) return;
    recordRace(this);
    this.#show(message);
  }

  /** @param {Message} message */
  #take(message) {
    switch (message.type) {
      case "welcome":
        this.code = message.code ?? this.code;
        identity.player = message.player ?? "";
        break;
      case "room": {
        const me = this.room.player(this.room.welcome?.player);
        // Only a name that the server has taken is worth keeping for the next room.
        if (me && this.#me && me.name !== this.#me.name) identity.name = me.name;
        this.#me = me ?? this.#me;
        if (this.seat?.race !== message.race) this.seat = null;
        if (this.#startAtOnce && message.phase === "lobby") this.send({ type: "start" });
        this.#startAtOnce = false;
        if (!message.daily) save("room", { code: this.code, at: Date.now() });
        break;
      }
      case "board":
        if (this.seat?.race === message.race) this.seat.rejoined(message);
        else this.seat = new Seat(message, (request) => this.room.socket.send(request));
        break;
      case "ack":
        if (message.race === this.seat?.race) this.seat.acknowledged(message);
        break;
      case "refused": {
        const ofAction = message.seq !== null;
        const news = !ofAction || (message.race === this.seat?.race && this.seat.refused());
        if (news && this.#showing) toast(reasonOf(message));
      }
    }
  }

  /** @param {Message | null} message */
  #show(message) {
    const racing = this.raceRunning && this.me.in_race;
    const name = racing ? `race ${this.state.race}` : "lobby";
    clearTimeout(this.#linger);
    if (name !== this.#showing?.name) {
      const linger = this.state.phase === "finished" ? (this.#showing?.view.lingerMs?.() ?? 0) : 0;
      if (linger > 0) this.#linger = setTimeout(() => this.#show(null), linger);
      else return this.#change(name, racing ? raceView : lobbyView);
    }
    this.#showing?.view.update(message);
  }

  /** @type {(name: string, make: (stay: Stay, signal: AbortSignal) => View) => void} */
  #change(name, make) {
    this.#hide();
    if (this.#signal.aborted) return;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    const stop = new AbortController();
    const view = make(this, stop.signal);
    this.#showing = { name, view, stop };
    this.#root.replaceChildren(view.element);
    scrollTo(0, 0);
    view.update(null);
    view.element.querySelector("h1")?.focus({ preventScroll: true });
  }

  #hide() {
    clearTimeout(this.#linger);
    this.#showing?.stop.abort();
    this.#showing = null;
  }

  #close() {
    this.#hide();
    this.seat?.abandon();
    this.seat = null;
    explainClose(this.#root, this.room, this.code);
  }
}
