// Brings each round's board to a room's open page: its list names the game, and the socket sends it.

import "../games/main.js";
import { clockMs, showNotice } from "../games/display.js";
import { awaitDealt, game, onChange, progress } from "../games/game.js";
import { byId } from "../games/page.js";
import { tick } from "./clocks.js";
import { showOpening } from "./opening.js";
import * as room from "./room.js";

const [heading, controls] = ["round-heading", "round-controls"].map(byId);

/** The handle of the game that is on its way. */
let awaited = "";
let wasAtBoard = room.isAtBoard();

/** @param {string} id */
const copyOf = (id) => /** @type {HTMLTemplateElement} */ (byId(id)).content.cloneNode(true);

function followList() {
  if (wasAtBoard && !room.isAtBoard()) {
    leaveBoard();
    focusText(document.querySelector("#own-place h2") ?? room.waitingRoom.querySelector("h1"));
  }
  const dealt = room.dealtGame();
  if (!dealt || dealt === awaited || (wasAtBoard && dealt === game?.handle)) return;
  awaited = dealt;
  awaitDealt(dealt);
}

function leaveBoard() {
  wasAtBoard = false;
  awaited = "";
  heading.replaceChildren();
  controls.replaceChildren();
  awaitDealt("");
}

/** What had the focus has gone, which would leave a screen reader silent.
 * @param {Element | null} text */
function focusText(text) {
  if (!(text instanceof HTMLElement)) return;
  text.tabIndex = -1;
  text.focus({ preventScroll: true });
}

function showBoard() {
  wasAtBoard = true;
  room.cancelRefresh();
  heading.replaceChildren(copyOf("next-heading"));
  controls.replaceChildren(copyOf("next-controls"));
  htmx.process(controls);
  byId("beside-board").append(/** @type {HTMLElement} */ (room.list()));
  room.waitingRoom.replaceChildren();
  room.showGame(true);
  showNotice("");
  startClock();
  // The tiles were sized while they were hidden.
  dispatchEvent(new Event("resize"));
  scrollTo(0, 0);
  showOpening();
  // Not the board yet: Orca overlooks a focus that goes to tiles which are being replaced.
  focusText(heading);
  room.changed();
}

function startClock() {
  const clock = heading.querySelector("[data-most]");
  const left = Number(clock?.getAttribute("data-most")) - clockMs() + (progress.startsIn ?? 0);
  clock?.setAttribute("data-clock", String(left));
  tick();
}

onChange(() => {
  if (!awaited || game?.handle !== awaited) return;
  // The round may have ended while its board was on the way.
  const isStillOn = awaited === room.dealtGame();
  awaited = "";
  if (isStillOn) showBoard();
  else if (!wasAtBoard) leaveBoard();
});
// A screen reader keeps the arrows and letters for itself until the board has the focus.
onChange(() => {
  if (document.activeElement !== heading || progress.startsIn) return;
  byId("board").focus({ preventScroll: true });
});
room.follow(followList);
showOpening();
