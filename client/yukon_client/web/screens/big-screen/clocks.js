// The countdown and the race's clock, by the server's time.

import { every, fill, h } from "../../ui/dom.js";
import { clockTime } from "../../ui/format.js";

const TICK_MS = 100;
const LAST_MINUTE_MS = 60_000;

/** @type {(room: import("../../net/room.js").Room, signal: AbortSignal) => HTMLElement[]} */
export function clocks(room, signal) {
  const clock = h("p", { class: "race-clock number", role: "timer" });
  const countdown = h("p", { class: "count-in number", role: "timer" });

  function tick() {
    const { phase, starts_at, ends_at } = room.state ?? {};
    const now = room.socket.clock.now();
    const [elapsed, left] = [now - (starts_at ?? now), (ends_at ?? now) - now];
    const seconds = Math.max(1, Math.ceil(-elapsed / 1000));
    fill(countdown, phase === "countdown" && h("span", null, seconds));
    fill(
      clock,
      phase === "racing" && [
        h("strong", null, clockTime(elapsed + Math.min(left, 0))),
        h("span", { class: left < LAST_MINUTE_MS && "soon" }, `${clockTime(left + 999)} left`),
      ],
    );
  }
  every(TICK_MS, tick, signal);
  return [clock, countdown];
}
