// Mouse events rather than pointer events, which fire only for the first button down and the last up.

import * as board from "./board.js";
import { draw } from "./display.js";
import { move, takesMoves } from "./game.js";
import { lastPressWasTouch } from "./page.js";
import { preferences } from "./preferences.js";
import { isClosed, isNumber, presses } from "./preview.js";
import { cycleFlag } from "./questions.js";

const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];
const LEFT_AND_RIGHT = 0b11;

/** What letting go would do, while a button that went down on the board is held.
 * @type {"click" | "chord" | "nothing" | null} */
let gesture = null;

/** @param {number | null} tile */
function actionAt(tile) {
  if (tile === null || gesture === "nothing") return null;
  return gesture === "chord" || (preferences.leftClickChords && isNumber(tile))
    ? "chord"
    : "reveal";
}

/** @param {number | null} tile */
function notePress(tile) {
  if (gesture) presses.set("mouse", { action: actionAt(tile), tile });
  else presses.delete("mouse");
}

/** @param {number | null} tile */
function showPress(tile) {
  notePress(tile);
  draw();
}

board.element.addEventListener("mousedown", (event) => {
  const tile = board.tileOf(event.target);
  if (tile === null || event.button > RIGHT) return;
  // No text selection, and no scrolling by the middle button.
  event.preventDefault();
  if (lastPressWasTouch) return;
  board.element.focus({ preventScroll: true });
  if (event.button === MIDDLE || (event.buttons & LEFT_AND_RIGHT) === LEFT_AND_RIGHT) {
    gesture = "chord";
  } else if (event.button === LEFT && !event.ctrlKey) {
    gesture = "click";
  } else {
    gesture = "nothing";
    if (isClosed(tile)) cycleFlag(tile);
  }
  showPress(tile);
});

addEventListener("mousemove", (event) => {
  if (!gesture) return;
  // The release was missed, as it is over a menu of the system's.
  if (!event.buttons) gesture = null;
  const tile = board.tileOf(event.target);
  if (!gesture || tile !== presses.get("mouse")?.tile) showPress(tile);
});

addEventListener("mouseup", (event) => {
  if (!gesture || event.button > RIGHT) return;
  const tile = board.tileOf(event.target);
  const action = actionAt(tile);
  gesture = event.buttons ? "nothing" : null;
  notePress(tile);
  // A move draws the board itself.
  if (action && tile !== null && takesMoves()) move(action, tile);
  else draw();
});

addEventListener("blur", () => {
  gesture = null;
  showPress(null);
});

// Windows opens the menu on release, which may be off the board.
let rightWentDownOnBoard = false;
addEventListener("mousedown", (event) => {
  rightWentDownOnBoard = event.button === RIGHT && event.composedPath().includes(board.element);
});
addEventListener("contextmenu", (event) => {
  if (rightWentDownOnBoard || event.composedPath().includes(board.element)) event.preventDefault();
  rightWentDownOnBoard = false;
});
board.element.addEventListener("auxclick", (event) => event.preventDefault());
