// On a touch screen End the round lies under the board, where a stray finger finds it.

import { ask, byId, lastPressWasTouch } from "../games/page.js";
import { send } from "./room.js";

byId("round-controls").addEventListener("submit", (event) => {
  event.preventDefault();
  const endRound = () => send(/** @type {HTMLFormElement} */ (event.target), event.submitter);
  if (lastPressWasTouch) ask("confirm-end", endRound);
  else endRound();
});
