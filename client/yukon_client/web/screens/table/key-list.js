// The table's keys, as a list for players.

import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";

/** @type {[string[], string][]} */
const KEYS = [
  [["←", "→"], "Choose a column"],
  [["↑", "↓"], "Choose a card in it"],
  [["Enter", "Space"], "Play the card, as a tap does"],
  [["1 to 7"], "Move the card to that column"],
  [["F"], "Move the card to its foundation"],
  [["Z", "Y"], "Undo and redo"],
  [["R"], "Restart"],
  [["A"], "Auto-finish"],
  [["Q"], "Resign a race"],
  [["H"], "Solo: a hint, which sends your moves to the server"],
  [["N"], "Solo: a new deal"],
  [["S"], "Have a screen reader say how things stand"],
  [["?"], "This list"],
];

export const keyList = () =>
  h(
    "dl",
    { class: "key-list" },
    KEYS.flatMap(([keys, does]) => [
      h(
        "dt",
        null,
        keys.map((key) => h("kbd", null, key)),
      ),
      h("dd", null, does),
    ]),
  );

export const openKeys = () => openDialog("Keys", keyList());
