// Stands in for every screen until the server's password has been given.

import { api } from "../net/http.js";
import { errorLine, field, whileBusy } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { messagePage } from "../ui/problem.js";

/** @param {HTMLElement} root */
export function mount(root) {
  const input = h("input", { type: "password", required: true, autocomplete: "current-password" });
  const problem = errorLine();
  const onsubmit = whileBusy(async () => {
    input.select(); // If it is wrong, the next try replaces it.
    await api("api/password", { body: { password: input.value } });
    location.reload();
  }, problem);
  root.append(
    messagePage(
      "This server is private",
      h("p", { class: "muted" }, "Whoever invited you has its password."),
      h(
        "form",
        { class: "stack", onsubmit },
        field("Password", input),
        problem,
        h("button", { class: "primary" }, "Come in"),
      ),
    ),
  );
  input.focus();
}
