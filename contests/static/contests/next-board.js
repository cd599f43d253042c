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
  if (wasAtBoard && !room.isAtBoard()) leaveBoard();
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
room.follow(followList);
showOpening();
