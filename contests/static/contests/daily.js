// Moves a daily board's page on when its ranking says that the day has ended.

import { showOpening } from "./opening.js";

const region = document.querySelector("#contest [data-live]");

const shownPhase = () => region?.querySelector("[data-phase]")?.getAttribute("data-phase");
let phase = shownPhase();

region?.addEventListener("live:updated", () => {
  if (shownPhase() === phase) return;
  phase = shownPhase();
  // A page with a board stays, because its player may still be looking at it.
  if (!document.getElementById("game")) return location.reload();
  htmx.trigger(region, "game:sync");
  htmx.trigger(region, "contest:phase");
});

showOpening();
