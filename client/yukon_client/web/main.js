// Starts the page: its theme and header, the server's password if it has one, then the screens.

import { serverInfo } from "./net/server.js";
import { startRouter } from "./router.js";
import { siteHeader } from "./ui/header.js";
import { showProblem } from "./ui/problem.js";
import { applyPreferences } from "./ui/preferences.js";

const root = /** @type {HTMLElement} */ (document.querySelector("main"));

applyPreferences();
root.before(siteHeader());
serverInfo().then(
  (server) => startRouter(root, server),
  (error) => showProblem(root, error),
);
