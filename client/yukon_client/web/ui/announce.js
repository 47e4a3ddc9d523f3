// Passing messages: for screen readers alone, or for everyone.

import { frontDialog } from "./dialog.js";
import { h } from "./dom.js";

const KEPT = 5;
const element = h("div", { class: "toast", "aria-hidden": "true" });
let hiding = 0;

/** Says something to screen readers. @param {string} text */
export function announce(text) {
  const log = /** @type {HTMLElement} */ (document.getElementById("announcements"));
  log.append(h("p", null, text));
  if (log.childElementCount > KEPT) log.firstElementChild?.remove();
}

/** Shows a line for long enough to read it, and announces it. @param {string} text */
export function toast(text) {
  bringToFront();
  element.textContent = text;
  element.classList.add("shown");
  clearTimeout(hiding);
  hiding = setTimeout(() => element.classList.remove("shown"), 1400 + 50 * text.length);
  announce(text);
}

/** The toast must be inside the dialog in front to be seen, and must not close with it. */
function bringToFront() {
  const dialog = frontDialog();
  (dialog ?? document.body).append(element);
  dialog?.addEventListener("close", bringToFront);
}
