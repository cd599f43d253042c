// Keeps a race's page in step with its list: the viewer's buttons and place, and the phase.

import "./idle-note.js";
import * as room from "./room.js";

/** @param {string} name */
const listed = (name) => room.list()?.querySelector(`[data-${name}]`)?.getAttribute(`data-${name}`);

/** What a lobby's list says of the viewer. Their buttons change only when this does. */
function roleInList() {
  const own = room.ownRow();
  if (own?.hasAttribute("data-called")) return "called";
  if (own && listed("starting") === "") return "starting";
  if (own && listed("called")) return "calling";
  if (own) return own.hasAttribute("data-host") ? "host" : "ready";
  return document.getElementById("full") ? "too-late" : "invited";
}
let role = "";

/** What the standings say of the viewer. The words for their place change only when this does. */
function placeInList() {
  const own = room.ownRow();
  const status = own?.getAttribute("data-status");
  if (status === "playing") return status;
  const racers = own?.parentElement?.childElementCount;
  const texts = [".place", ".rating-change"].map((part) => own?.querySelector(part)?.textContent);
  return [status, listed("phase"), ...texts, racers].join();
}
let place = room.isAtBoard() ? placeInList() : "playing";

const usualTitle = document.title;

function followList() {
  // A player who is called back may have this page in a tab behind others.
  document.title = room.ownRow()?.getAttribute("data-called") ?? usualTitle;
  if (listed("phase") === "lobby" && role !== roleInList()) {
    if (role) htmx.trigger(document.body, "contest:role");
    role = roleInList();
  }
  if (room.isAtBoard()) {
    // The page stays when the race is over, because its player may still be looking at the board.
    if (place === placeInList()) return;
    place = placeInList();
    htmx.trigger(document.body, "contest:place");
    htmx.trigger(document.body, "game:sync");
  } else if (!room.dealtGame() && listed("phase") !== room.list()?.dataset.pagePhase) {
    room.refreshIn(0);
  }
}

// A lobby's page says when nobody is at it, so that a host who has walked away blocks nobody.
let touchedAt = Date.now();
const isIdle = () =>
  listed("phase") === "lobby" && Date.now() - touchedAt >= Number(room.list()?.dataset.idleMs);

// Not pointerdown: the answer could replace a button between its press and its release.
for (const sign of ["pointermove", "click", "keydown", "wheel", "focus"]) {
  addEventListener(sign, () => {
    const wasIdle = isIdle();
    touchedAt = Date.now();
    if (wasIdle) htmx.trigger(document.body, "contest:role");
  });
}

document.addEventListener("htmx:configRequest", (event) => {
  if (isIdle()) /** @type {CustomEvent} */ (event).detail.parameters.idle = "1";
});

room.follow(followList);
