// The leaderboards, live, beside what is going on now.

import { load } from "../game/storage.js";
import { VARIANTS, VARIANT_IDS, isVariant } from "../game/variants.js";
import { api, path } from "../net/http.js";
import { field, whileBusy } from "../ui/controls.js";
import { h, setTitle } from "../ui/dom.js";
import { activityColumn } from "./leaderboards/activity.js";
import { KINDS, boardLink, kindOf } from "./leaderboards/boards.js";
import { BoardPanel } from "./leaderboards/panel.js";

export const styles = ["places.css", "leaderboards.css"];

/** @type {import("../router.js").Screen["mount"]} */
export function mount(root, { params, query }, signal) {
  const [variant = favourite(), board = "fastest"] = params.map((part) => part.toLowerCase());
  const kind = kindOf(board);
  if (!isVariant(variant) || !Object.hasOwn(KINDS, kind)) {
    throw new Error("There is no such leaderboard. The link may be cut short.");
  }
  const page = Object.fromEntries([...query].filter(([key]) => ["offset", "around"].includes(key)));
  setTitle(`${VARIANTS[variant].name} leaderboards`);
  root.append(
    h(
      "div",
      { class: "page leaderboards" },
      h("h1", null, "Leaderboards"),
      h(
        "nav",
        { class: "segmented", "aria-label": "Variant" },
        VARIANT_IDS.map((id) => tab(VARIANTS[id].name, boardLink(id, board), id === variant)),
      ),
      h(
        "div",
        { class: "stack" },
        h(
          "nav",
          { class: "segmented boards", "aria-label": "Board" },
          Object.entries(KINDS).map(([id, { tab: text, current }]) =>
            tab(text, boardLink(variant, current), id === kind),
          ),
        ),
        kind === "deal" && dealForm(variant),
        board !== "deal" && new BoardPanel(variant, board, page, signal).element,
      ),
      activityColumn(signal),
    ),
  );
}

function favourite() {
  const last = load("variant");
  return isVariant(last) ? last : VARIANT_IDS[0];
}

/** @type {(text: string, href: string, current: boolean) => HTMLElement} */
const tab = (text, href, current) => h("a", { href, "aria-current": current && "page" }, text);

/** @param {string} variant */
function dealForm(variant) {
  const input = h("input", { required: true, placeholder: "Such as 1234", autocomplete: "off" });
  const problem = h("p", { class: "error", role: "alert" });
  const onsubmit = whileBusy(
    async () => {
      const { deal } = await api(path`api/deals/${input.value.trim().replace(/^#/, "")}`);
      location.hash = boardLink(variant, `deal-${deal}`);
    },
    (message) => (problem.textContent = message),
  );
  return h(
    "form",
    { class: "panel stack", onsubmit },
    h(
      "div",
      { class: "inline-form" },
      field("A deal's number or seed", input),
      h("button", { class: "primary" }, "Show"),
    ),
    problem,
  );
}
