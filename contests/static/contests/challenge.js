// A challenge's page: a board, its ghost, and Start again.

import "../games/main.js";
import "./ghost.js";
import { onChange, progress } from "../games/game.js";
import { ask, byId, lastPressWasTouch } from "../games/page.js";

const form = /** @type {HTMLFormElement} */ (byId("start-again"));

form.addEventListener("submit", (event) => {
  if (progress.status !== "playing" || !lastPressWasTouch) return;
  event.preventDefault();
  ask("confirm-restart", () => form.submit());
});

// Another tab has started again, and the plain address shows its game.
onChange(() => String(progress.status) === "abandoned" && location.replace(location.pathname));
