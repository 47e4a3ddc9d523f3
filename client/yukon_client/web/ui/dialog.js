// Modal dialogs. The browser's own element traps the focus and gives it back.

import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Child } from "./dom.js" */

/**
 * Opens a dialog, which closes on Escape, a click outside it, or leaving the screen.
 * @param {string} title
 * @param {Child[]} content
 */
export function openDialog(title, ...content) {
  /** @returns {void} */
  const close = () => dialog.close();
  const dialog = h(
    "dialog",
    { "aria-label": title },
    h(
      "div",
      { class: "dialog-body stack" },
      h(
        "div",
        { class: "row spread" },
        h("h2", null, title),
        h(
          "button",
          { class: "quiet square", "aria-label": "Close", onclick: close },
          icon("close"),
        ),
      ),
      ...content,
    ),
  );
  dialog.addEventListener("pointerdown", (event) => event.target === dialog && close());
  dialog.addEventListener("close", () => {
    removeEventListener("hashchange", close);
    dialog.remove();
  });
  addEventListener("hashchange", close);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before something that cannot be taken back.
 * @param {string} question
 * @param {string} consequence
 * @param {string} verb What the button that goes ahead says.
 * @returns {Promise<boolean>}
 */
export function confirmed(question, consequence, verb) {
  const dialog = openDialog(
    question,
    h("p", null, consequence),
    h(
      "form",
      { method: "dialog", class: "row end" },
      h("button", { autofocus: true }, "Cancel"),
      h("button", { class: "danger", value: "yes" }, verb),
    ),
  );
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

/** The dialog in front, if any. It covers everything outside it. */
export const frontDialog = () => [...document.querySelectorAll("dialog[open]")].at(-1) ?? null;
