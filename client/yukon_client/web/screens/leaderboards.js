// The leaderboards, live, beside what is going on now.

import { VARIANTS, favouriteVariant, isVariant } from "../game/variants.js";
import { api, path } from "../net/http.js";
import { errorLine, field, tabs, variantTabs, whileBusy } from "../ui/controls.js";
import { h, setTitle } from "../ui/dom.js";
import { activityColumn } from "./leaderboards/activity.js";
import { KINDS, boardLink, kindOf } from "./leaderboards/boards.js";
import { BoardPanel } from "./leaderboards/panel.js";

export const styles = ["leaderboards.css"];

/** @type {import("../router.js").Screen["mount"]} */
export function mount(root, { params, query }, signal) {
  const [variant = favouriteVariant(), board = "fastest"] = params.map((part) =>
    part.toLowerCase(),
  );
  const kind = kindOf(board);
  if (!isVariant(variant) || !Object.hasOwn(KINDS, kind)) {
    throw new Error("There is no such leaderboard. The link may be cut short.");
  }
  const page = Object.fromEntries([...query].filter(([key]) => ["offset", "around"].includes(key)));
  const boards = Object.entries(KINDS).map(([id, { tab, current }]) => ({
    text: tab,
    href: boardLink(variant, current),
    current: id === kind,
  }));
  setTitle(`${VARIANTS[variant].name} leaderboards`);
  root.append(
    h(
      "div",
      { class: "page leaderboards" },
      h("h1", null, "Leaderboards"),
      variantTabs(variant, (id) => boardLink(id, board)),
      h(
        "div",
        { class: "stack" },
        tabs("Board", boards),
        kind === "deal" && dealForm(variant),
        board !== "deal" && new BoardPanel(variant, board, page, signal).element,
      ),
      activityColumn(signal),
    ),
  );
}

/** @param {string} variant */
function dealForm(variant) {
  const input = h("input", { required: true, placeholder: "Such as 1234", autocomplete: "off" });
  const problem = errorLine();
  const onsubmit = whileBusy(async () => {
    const { deal } = await api(path`api/deals/${input.value.trim().replace(/^#/, "")}`);
    location.hash = boardLink(variant, `deal-${deal}`);
  }, problem);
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
