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

// Once the game is over, the plain address would be the invitation again.
history.replaceState(history.state, "", `?game=${byId("board").dataset.game}`);

// The opening may be anywhere, and a large board does not fit a small screen.
if (progress.count === 1) {
  const opening = byId("board").querySelector('[data-tile="0"]');
  opening?.scrollIntoView({ block: "nearest", inline: "center" });
}

// Another tab has started again, and the plain address shows its game.
onChange(() => String(progress.status) === "abandoned" && location.replace(location.pathname));
