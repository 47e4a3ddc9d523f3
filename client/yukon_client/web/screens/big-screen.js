// A room for spectators: `#/screen/CODE`, `#/watch/TOKEN`, and either with `?overlay`.

import { VARIANTS } from "../game/variants.js";
import { path } from "../net/http.js";
import { Room } from "../net/room.js";
import { connectionBadge } from "../ui/connection.js";
import { every, fill, h, setTitle } from "../ui/dom.js";
import { showProblem } from "../ui/problem.js";
import { clocks } from "./big-screen/clocks.js";
import { links } from "./big-screen/links.js";
import { gathering, readiness, totals, wayIn } from "./big-screen/panels.js";
import { podium } from "./big-screen/podium.js";
import { track } from "./big-screen/track.js";

/** @import { RoomState } from "../protocol.js" */

export const styles = ["big-screen.css", "big-screen-race.css", "overlay.css"];

/** However fast the messages come, the eye gets time to follow. */
const DRAW_EVERY_MS = 200;

/** @type {import("../router.js").Screen["mount"]} */
export function mount(root, { route, params: [id], query, server }, signal) {
  if (!id) throw new Error("This link is cut short.");
  const overlay = query.has("overlay");
  let stale = true;
  const address = route === "watch" ? path`ws/watch/${id}` : path`ws/rooms/${id}`;
  const room = new Room(address, null, () => (stale = true), signal);
  const connection = connectionBadge();
  const [clock, countdown] = clocks(room, signal);
  const title = h("div", { class: "title" });
  const stage = h("div", { class: "stage" });
  const side = h("aside", { "aria-label": "Room" });
  const controls = h("div", { class: "row" });
  const element = h(
    "div",
    { class: "big-screen full-screen" },
    h(
      "header",
      null,
      h("a", { href: "#/" }, h("img", { src: "icon.svg", alt: "Home" })),
      title,
      clock,
    ),
    stage,
    side,
    h("footer", null, controls, connection.element),
    countdown,
  );
  let running = { race: "", ...track(room) };

  /** @param {RoomState} state */
  function stageOf(state) {
    if (room.result) return podium(room.result, room.player(state.champion));
    if (!state.race) return gathering(state);
    if (running.race !== state.race) running = { race: state.race, ...track(room) };
    return running.element;
  }

  function draw() {
    if (!stale) return;
    stale = false;
    const { state, socket, refusal, welcome } = room;
    if (socket.link.state === "closed") {
      return showProblem(root, refusal?.message ?? "This room has closed.");
    }
    connection.show(socket.link);
    if (!state) return;
    // An overlay goes out on a stream, so it keeps the code to itself whichever link opened it.
    const code = !overlay && !state.daily && welcome?.code;
    element.dataset.phase = state.phase;
    fill(title, heading(room, state));
    fill(stage, stageOf(state));
    if (running.element.isConnected) running.update(state);
    fill(side, code && wayIn(server, code, state.locked), totals(state));
    if (!overlay) fill(controls, ...links(room, server));
  }

  setTitle("Big screen");
  root.append(element);
  every(DRAW_EVERY_MS, draw, signal);
  const page = document.documentElement;
  page.toggleAttribute("data-overlay", overlay);
  signal.addEventListener("abort", () => page.removeAttribute("data-overlay"));
  keepAwake(signal);
}

/** @type {(room: Room, state: RoomState) => HTMLElement[]} */
function heading({ result }, { variant, races, phase, players }) {
  const { name, rule } = VARIANTS[result?.variant ?? variant];
  const number = phase === "finished" ? races : races + 1;
  const next = `Next: ${VARIANTS[variant].name} · ${readiness(players)}`;
  return [h("h1", null, `Race ${number} · ${name}`), h("p", null, result ? next : rule)];
}

/** Nobody touches a television, which would then dim. @param {AbortSignal} signal */
function keepAwake(signal) {
  const request = async () => {
    // It is missing on plain HTTP, and refused to a hidden page or on a low battery.
    const lock = await navigator.wakeLock?.request().catch(() => null);
    if (signal.aborted) lock?.release();
    else signal.addEventListener("abort", () => lock?.release());
  };
  document.addEventListener("visibilitychange", request, { signal });
  request();
}
