// The pace preference. Nothing more is loaded while it is off.

import { awaitedGame, game, offered, onChange, progress } from "../games/game.js";
import { byId, request } from "../games/page.js";

const FRESH_MS = 60_000;

const [holder, top3] = ["pace", "top3-panel"].map(byId);
const preference = /** @type {HTMLSelectElement} */ (byId("id_pace"));
let asked = { key: "", at: 0 };
let isStale = false;

function follow() {
  const { level = "", mode = "" } = (offered ?? awaitedGame())?.choice ?? game ?? top3.dataset;
  const isOff = preference.value === "off" || Boolean(progress.practice);
  if (holder.hidden !== isOff) holder.hidden = isOff;
  if (isOff) return;
  const values = { pace: preference.value, level, mode };
  const key = JSON.stringify(values);
  // A game keeps the ghost that it began with.
  const isDue = progress.status === "ready" && (isStale || Date.now() - asked.at > FRESH_MS);
  if (key === asked.key && !isDue) return;
  if (key !== asked.key) holder.replaceChildren();
  [asked, isStale] = [{ key, at: Date.now() }, false];
  import("./ghost.js");
  request("get", holder, { target: holder, values });
}

// A new best or record, a ban and a hidden score all show in the top 3.
for (const type of ["htmx:afterSwap", "live:updated"]) {
  top3.addEventListener(type, () => {
    isStale = true;
  });
}
holder.addEventListener("htmx:afterRequest", (event) => {
  isStale ||= !(/** @type {CustomEvent} */ (event).detail.successful);
});
onChange(follow);
follow();
