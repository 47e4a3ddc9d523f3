// Shows the screen that the address names, and stops the one before it.

import { reloadIfStale } from "./net/server.js";
import { h, setTitle } from "./ui/dom.js";
import { showProblem } from "./ui/problem.js";

/** @import { ServerInfo } from "./protocol.js" */

/**
 * @typedef {object} Deps
 * @property {string} route The address's first part: `watch` in `#/watch/TOKEN?overlay`.
 * @property {string[]} params The parts after it.
 * @property {URLSearchParams} query
 * @property {ServerInfo} server
 *
 * @typedef {object} Screen
 * @property {(root: HTMLElement, deps: Deps, signal: AbortSignal) => void | Promise<void>} mount
 *   Fills `root`, and stops on abort. What it throws is shown in its place. While it holds an
 *   element of class `full-screen`, the site's header is hidden.
 * @property {string[]} [styles] Files in `css/` that apply while it shows.
 */

/** @type {Map<string, () => Promise<Screen>>} */
const SCREENS = new Map(
  Object.entries({
    "": () => import("./screens/home.js"),
    room: () => import("./screens/room.js"),
    against: () => import("./screens/against.js"),
    solo: () => import("./screens/solo.js"),
    record: () => import("./screens/record.js"),
    help: () => import("./screens/help.js"),
    replay: () => import("./screens/replay.js"),
    leaderboards: () => import("./screens/leaderboards.js"),
    player: () => import("./screens/player.js"),
    screen: () => import("./screens/big-screen.js"),
    watch: () => import("./screens/big-screen.js"),
  }),
);

const NO_SUCH_PAGE = "There is no such page. The link may be cut short.";
const NOT_LOADED = "This page could not be loaded. Check your connection.";

/** @type {Map<string, { link: HTMLLinkElement, loaded: Promise<unknown> }>} */
const stylesheets = new Map();

/**
 * @param {HTMLElement} main
 * @param {ServerInfo} server
 */
export function startRouter(main, server) {
  let current = new AbortController();
  const show = async () => {
    current.abort();
    current = new AbortController();
    const { signal } = current;
    // Each screen has a root of its own, so one that answers late draws on nothing.
    const root = h("div");
    main.replaceChildren(root);
    setTitle();
    try {
      const deps = { ...readAddress(), server };
      const screen = await load(deps);
      if (signal.aborted) return;
      for (const [name, { link }] of stylesheets) {
        link.media = screen.styles?.includes(name) ? "all" : "not all";
      }
      await screen.mount(root, deps, signal);
    } catch (error) {
      if (!signal.aborted) showProblem(root, error);
    }
  };
  addEventListener("hashchange", () => {
    reloadIfStale();
    scrollTo(0, 0);
    main.focus({ preventScroll: true });
    show();
  });
  show();
}

function readAddress() {
  const [path, query] = location.hash.replace(/^#\/?/, "").split("?");
  try {
    const [route = "", ...params] = path.split("/").filter(Boolean).map(decodeURIComponent);
    return { route, params, query: new URLSearchParams(query) };
  } catch {
    throw new Error(NO_SUCH_PAGE);
  }
}

/** @param {Deps} deps */
async function load({ route, server }) {
  const locked = server.password_needed && route !== "watch";
  /** @type {(() => Promise<Screen>) | undefined} */
  const fetchScreen = locked ? () => import("./screens/password.js") : SCREENS.get(route);
  if (!fetchScreen) throw new Error(NO_SUCH_PAGE);
  const screen = await fetchScreen().catch(() => {
    throw new Error(NOT_LOADED);
  });
  await Promise.all((screen.styles ?? []).map(loadStylesheet));
  return screen;
}

/** It applies only once its screen shows, which may be never. @param {string} name */
function loadStylesheet(name) {
  if (!stylesheets.has(name)) {
    const link = h("link", { rel: "stylesheet", href: `css/${name}`, media: "not all" });
    const loaded = new Promise((resolve, reject) => {
      link.onload = resolve;
      link.onerror = () => {
        stylesheets.delete(name);
        link.remove();
        reject(new Error(NOT_LOADED));
      };
    });
    stylesheets.set(name, { link, loaded });
    document.head.append(link);
  }
  return stylesheets.get(name)?.loaded;
}
