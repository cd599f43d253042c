// Fingers and pens. A long touch is timed here: only some systems report one, as contextmenu.

import * as board from "./board.js";
import { draw } from "./display.js";
import { handle, move, onChange, takesMoves } from "./game.js";
import { byId } from "./page.js";
import { preferences } from "./preferences.js";
import { isClosed, isNumber, presses } from "./preview.js";
import { cycleFlag } from "./questions.js";

const SLIP_PIXELS = 12;
const VIBRATION_MS = 25;
const GLIDE_MS = 100;
// Fingers that land this close in time are one gesture. Two thumbs that take turns land further apart.
const TOGETHER_MS = 50;

const flagMode = byId("flag-mode");

/**
 * Every finger that is down. One beside the board has no tile, but may be half of a pinch.
 * @typedef {{ tile: number | null, x: number, y: number, at: number }} Place
 * @type {Map<number, Place & { timer: number, isDone: boolean }>}
 */
const touches = new Map();
let isPanning = false;
let pannedAt = -Infinity;

/**
 * @param {number} tile
 * @param {boolean} isLong
 */
function actionAt(tile, isLong) {
  if (isNumber(tile)) return "chord";
  // A tap on a blank tile is a wasted click, as with a mouse, so efficiency is the same on both.
  if (!isLong && flagMode.getAttribute("aria-pressed") !== "true") return "reveal";
  return isClosed(tile) ? "flag" : null;
}

/**
 * @param {number} id
 * @param {boolean} isLong
 */
function act(id, isLong) {
  const touch = touches.get(id);
  if (!touch || touch.isDone) return;
  touch.isDone = true;
  const { tile } = touch;
  if (tile === null) return;
  presses.set(`touch-${id}`, { action: null, tile, isTouch: true });
  const action = actionAt(tile, isLong);
  if (action === "flag") cycleFlag(tile);
  else if (action) move(action, tile);
  if (action && isLong) navigator.vibrate?.(VIBRATION_MS);
}

/** A thumb that has long rested beside the board only holds the phone. */
const fingersInUse = () =>
  [...touches.values()].filter(({ tile, isDone }) => tile !== null || !isDone).length;

/** The fingers that are down are panning or zooming, so none of them makes a move. */
function cancelAll() {
  let wasShown = false;
  for (const [id, touch] of touches) {
    touch.isDone = true;
    wasShown = presses.delete(`touch-${id}`) || wasShown;
  }
  if (wasShown) draw();
}

/** A touch's ring is wider than its row, and would lie under the next one. */
function raiseTouchedRows() {
  for (const row of board.element.querySelectorAll(".touched")) row.classList.remove("touched");
  for (const { tile } of touches.values()) {
    if (tile !== null) board.cell(tile)?.parentElement?.classList.add("touched");
  }
}

/** @param {{ pointerId: number }} pointer */
function forget({ pointerId }) {
  clearTimeout(touches.get(pointerId)?.timer);
  touches.delete(pointerId);
  raiseTouchedRows();
  if (presses.delete(`touch-${pointerId}`)) draw();
}

/** A pen's side button and its eraser act as the right button does. @param {PointerEvent} event */
function flagBySideButton({ pointerId, pointerType, button, buttons }) {
  const touch = touches.get(pointerId);
  if (pointerType !== "pen" || (button <= 0 && buttons <= 1) || !touch) return;
  if (touch.tile !== null && isClosed(touch.tile)) act(pointerId, true);
  else cancelAll();
}

addEventListener("pointerdown", (event) => {
  if (event.pointerType === "mouse") return;
  const { pointerId: id, clientX: x, clientY: y, timeStamp: at } = event;
  // The first finger of a gesture. Any still listed left without a word, as under a system's menu.
  if (event.isPrimary) for (const pointerId of touches.keys()) forget({ pointerId });
  let tile = board.tileOf(event.target);
  // Asks the browser to make no mouse events of this touch.
  if (tile !== null) event.preventDefault();
  isPanning = false;
  // A board glides on after a swipe. The touch that stops it is aimed at no tile.
  if (!takesMoves() || at - pannedAt < GLIDE_MS) tile = null;
  const isTogether = [...touches.values()].some((other) => at - other.at < TOGETHER_MS);
  const rested = () => (fingersInUse() > 1 ? cancelAll() : act(id, true));
  const timer = setTimeout(rested, preferences.longTouchMs);
  touches.set(id, { tile, x, y, at, timer, isDone: false });
  raiseTouchedRows();
  if (isTogether) return cancelAll();
  if (tile === null) return;
  presses.set(`touch-${id}`, { action: actionAt(tile, false), tile, isTouch: true });
  flagBySideButton(event);
  draw();
});

addEventListener("pointermove", (event) => {
  const touch = touches.get(event.pointerId);
  if (!touch || touch.isDone) return;
  if (Math.hypot(event.clientX - touch.x, event.clientY - touch.y) > SLIP_PIXELS) cancelAll();
  else flagBySideButton(event);
});

addEventListener("pointerup", (event) => {
  act(event.pointerId, false);
  forget(event);
});

// The browser has taken the touch, to pan or zoom.
addEventListener("pointercancel", (event) => {
  isPanning = true;
  cancelAll();
  forget(event);
});

/** @param {Event} event */
function notePan({ type, timeStamp }) {
  if (type === "scrollend") isPanning = false;
  if (isPanning) pannedAt = timeStamp;
}
for (const type of ["scroll", "scrollend"]) addEventListener(type, notePan, { capture: true });

flagMode.addEventListener("click", () => {
  flagMode.setAttribute("aria-pressed", String(flagMode.getAttribute("aria-pressed") !== "true"));
});

// A game begins with a reveal, and a finger that went down on the old board was not aimed at it.
let gameBefore = handle();
onChange(() => {
  if (handle() === gameBefore) return;
  gameBefore = handle();
  flagMode.setAttribute("aria-pressed", "false");
  cancelAll();
});
