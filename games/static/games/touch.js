// Fingers and pens. A long touch is timed here: only some systems report one, as contextmenu.

import * as board from "./board.js";
import { draw } from "./display.js";
import { move, takesMoves } from "./game.js";
import { byId } from "./page.js";
import { preferences } from "./preferences.js";
import { isClosed, isNumber, presses } from "./preview.js";

const SLIP_PIXELS = 12;
const VIBRATION_MS = 25;
const GLIDE_MS = 100;

const flagMode = byId("flag-mode");

/** @type {Map<number, { tile: number, x: number, y: number, timer: number, hasActed: boolean }>} */
const touches = new Map();
let isPanning = false;
let pannedAt = -Infinity;

/**
 * @param {number} tile
 * @param {boolean} isLong
 */
function actionAt(tile, isLong) {
  if (isNumber(tile)) return "chord";
  if (!isClosed(tile)) return null;
  return isLong || flagMode.ariaPressed === "true" ? "flag" : "reveal";
}

/**
 * @param {number} id
 * @param {boolean} isLong
 */
function act(id, isLong) {
  const touch = touches.get(id);
  if (!touch || touch.hasActed) return;
  touch.hasActed = true;
  presses.set(`touch-${id}`, { action: null, tile: touch.tile, isTouch: true });
  const action = actionAt(touch.tile, isLong);
  if (action) move(action, touch.tile);
  if (action && isLong) navigator.vibrate?.(VIBRATION_MS);
}

/** @param {PointerEvent} event */
function forget({ pointerId }) {
  clearTimeout(touches.get(pointerId)?.timer);
  presses.delete(`touch-${pointerId}`);
  if (touches.delete(pointerId)) draw();
}

board.element.addEventListener("pointerdown", (event) => {
  const tile = board.tileOf(event.target);
  if (event.pointerType === "mouse" || tile === null) return;
  // Stops the mouse events that a browser would make of this touch.
  event.preventDefault();
  isPanning = false;
  // A board glides on after a swipe. The touch that stops it is aimed at no tile.
  if (!takesMoves() || event.timeStamp - pannedAt < GLIDE_MS) return;
  const id = event.pointerId;
  const timer = setTimeout(act, preferences.longTouchMs, id, true);
  touches.set(id, { tile, x: event.clientX, y: event.clientY, timer, hasActed: false });
  presses.set(`touch-${id}`, { action: actionAt(tile, false), tile, isTouch: true });
  draw();
});

addEventListener("pointermove", (event) => {
  const touch = touches.get(event.pointerId);
  if (touch && Math.hypot(event.clientX - touch.x, event.clientY - touch.y) > SLIP_PIXELS) {
    forget(event);
  }
});

addEventListener("pointerup", (event) => {
  act(event.pointerId, false);
  forget(event);
});

// The browser has taken the touch, to pan or zoom.
addEventListener("pointercancel", (event) => {
  isPanning = true;
  forget(event);
});

/** @param {Event} event */
function notePan({ type, timeStamp }) {
  if (type === "scrollend") isPanning = false;
  if (isPanning) pannedAt = timeStamp;
}
for (const type of ["scroll", "scrollend"]) addEventListener(type, notePan, { capture: true });

flagMode.addEventListener("click", () => {
  flagMode.ariaPressed = String(flagMode.ariaPressed !== "true");
});
