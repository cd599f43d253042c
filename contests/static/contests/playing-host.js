// On a touch screen End the round lies under the board, where a stray finger finds it.

import { ask, byId, lastPressWasTouch } from "../games/page.js";

const form = /** @type {HTMLFormElement} */ (byId("host-buttons"));

form.addEventListener("submit", (event) => {
  if (!lastPressWasTouch) return;
  event.preventDefault();
  ask("confirm-end", () => form.submit());
});
