// The table during a race: the countdown, the cards, the rivals and the server's clock.

import { COLUMNS, FACE_DOWN } from "../../game/cards.js";
import { dealt } from "../../game/game.js";
import { TOP_SCORE, isWon } from "../../game/rules.js";
import { VARIANTS } from "../../game/variants.js";
import { announce, toast } from "../../ui/announce.js";
import { countdownDisc, timeLeftLabel } from "../../ui/clocks.js";
import { confirmed } from "../../ui/dialog.js";
import { every, fill, h, setTitle } from "../../ui/dom.js";
import { plural, raceTime } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { reducedMotion } from "../../ui/preferences.js";
import { sound } from "../../ui/sound.js";
import { Table } from "../table/table.js";
import { finishSoloButton } from "./finish-solo.js";
import { lanes, ownPlace } from "./lanes.js";
import { playersDialog } from "./players.js";

/** @import { Stay, View } from "./stay.js" */

/** The table outstays the race by this long: for the win's dance, or so a last tap hits no button. */
const LINGER_MS = { won: 2600, other: 1000 };
const BACKS = COLUMNS.map((column) => Array(column === 1 ? 1 : column + 4).fill(FACE_DOWN));

/** @type {(stay: Stay, signal: AbortSignal) => View} */
export function raceView(stay, signal) {
  const { room } = stay;
  const { variant, daily } = stay.state;
  const faceDown = dealt(variant, BACKS);
  const status = () => room.progress.get(stay.me.player)?.status ?? "racing";
  const session = {
    get game() {
      return stay.seat?.game ?? faceDown;
    },
    get live() {
      const { seat, state } = stay;
      const running = state.phase === "racing" && status() === "racing";
      return running && seat !== null && !seat.resigning && !isWon(seat.game.position);
    },
    act: (/** @type {string} */ action, /** @type {string | null | undefined} */ revealed) =>
      stay.seat?.act(action, revealed),
  };

  const rivals = lanes(stay, signal);
  const players = playersDialog(stay);
  const place = h("span");
  const timeLeft = timeLeftLabel();
  const heading = h(
    "p",
    { class: "lanes-heading" },
    place,
    h("span", null, `Score of ${TOP_SCORE}`),
  );
  const title = `${VARIANTS[variant].name} ${daily ? "daily" : "race"}`;
  const ending = h("div", { class: "panel stack verdict" });
  let wasLive = false;
  let endedAt = -Infinity;

  async function resign() {
    const consequence = "Your best score so far still ranks, but you cannot play on in this race.";
    if (await confirmed("Resign this race?", consequence, "Resign")) table.act("resign");
  }

  /** @type {Table} */
  const table = new Table(
    session,
    {
      variant,
      title,
      status: [timeLeft.element, stay.connection.element],
      side: h("div", { class: "rivals" }, heading, rivals.element),
      giveUp: { label: "Resign", icon: "flag", key: "q", can: () => session.live, run: resign },
      menu: daily ? [] : [{ label: "Players", icon: "person", open: players.open }],
      summary: () => `You are ${ownPlace(stay)}. ${timeLeft.element.textContent}.`,
      onChange() {
        if (session.live && !wasLive && !session.game.line.length) {
          sound("go");
          announce("Go! Use the arrow keys to choose a card.");
        }
        if (wasLive && !session.live) endedAt = performance.now();
        wasLive = session.live;
        tick();
      },
    },
    signal,
  );

  let lastCount = 0;
  function tick() {
    const { elapsed, left } = room.time;
    const own = room.progress.get(stay.me.player);
    table.clock.show(own?.status === "won" ? own.best_ms : elapsed);
    timeLeft.show(left, session.live);
    const count = stay.seat ? 0 : Math.max(0, Math.ceil(-elapsed / 1000));
    if (count && count !== lastCount && count <= 3) {
      sound("tick");
      announce(String(count));
    }
    lastCount = count;
    const over = stay.seat !== null && !session.live;
    if (over) fill(ending, ...verdict(stay));
    ending.classList.toggle("won", isWon(session.game.position));
    fill(table.overlay, over ? ending : count > 0 && countdownDisc(count));
  }

  /** Winners that the player has been told of, or who had won before the table opened. */
  let winners = /** @type {Set<string> | null} */ (null);
  function tellOfWinners() {
    const won = [...room.progress.values()].filter((row) => row.status === "won");
    const fresh = won.find(({ player }) => winners && !winners.has(player));
    winners = new Set(won.map(({ player }) => player));
    if (!fresh) return;
    const own = fresh.player === stay.me.player;
    const news = `${own ? "You" : room.player(fresh.player)?.name} finished in ${raceTime(fresh.best_ms)}`;
    (session.live && won.length <= 3 ? toast : announce)(news);
  }

  setTitle(title);
  every(100, tick, signal);
  let dealing = true;
  return {
    element: table.element,
    update(message) {
      table.refresh(dealing ? "deal" : "slide");
      dealing = false;
      if (message?.type === "ack") return;
      if (message?.type === "progress") tellOfWinners();
      players.update(message);
      rivals.update();
      fill(place, ownPlace(stay));
    },
    lingerMs() {
      if (reducedMotion()) return 0;
      const since = wasLive ? 0 : performance.now() - endedAt;
      return LINGER_MS[isWon(session.game.position) ? "won" : "other"] - since;
    },
  };
}

/** How this player's race ended, while the others' goes on. @param {Stay} stay */
function verdict(stay) {
  const { room, me, seat } = stay;
  const own = room.progress.get(me.player);
  const won = seat !== null && isWon(seat.game.position);
  const resigned = seat?.resigning || own?.status === "resigned";
  const time = own?.status === "won" ? `Finished in ${raceTime(own.best_ms)}` : "All home";
  const others = [...room.progress.values()].filter(
    (row) => row.status === "racing" && row !== own,
  );
  const waiting = stay.raceRunning && others.length > 0;
  const solo = stay.state.settings.deal
    ? finishSoloButton(stay, stay.state.settings.deal)
    : h("p", { class: "muted small" }, "When the race is over, you can finish this deal solo.");
  return [
    icon(won ? "trophy" : resigned ? "flag" : "clock"),
    h("h2", null, won ? time : resigned ? "You resigned" : "Time is up"),
    waiting &&
      h(
        "p",
        { class: "muted" },
        `${ownPlace(stay)}. Waiting for ${plural(others.length, "racer")}.`,
      ),
    waiting && !won && solo,
  ];
}
