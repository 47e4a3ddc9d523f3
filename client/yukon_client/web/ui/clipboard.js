// Copies a link, also on plain HTTP, where `navigator.clipboard` is missing.

import { toast } from "./announce.js";
import { frontDialog, openDialog } from "./dialog.js";
import { h } from "./dom.js";

/** Call it from a click. @param {string} link */
export async function copyLink(link) {
  try {
    if (navigator.clipboard) await navigator.clipboard.writeText(link);
    else copyBySelection(link);
    toast("Link copied");
  } catch {
    const input = h("input", { value: link, readonly: true, "aria-label": "Link" });
    openDialog("Copy this link", input);
    input.select();
  }
}

/** @param {string} text */
function copyBySelection(text) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const input = h("input", { class: "copy-source", value: text, readonly: true });
  (frontDialog() ?? document.body).append(input);
  input.focus({ preventScroll: true });
  input.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  input.remove();
  focused?.focus();
  if (!copied) throw new Error("The browser would not copy.");
}
