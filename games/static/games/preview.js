// What the page draws on the tiles: presses, question marks, a hint's marks, the cursor.

import { awaited, unsure } from "./ahead.js";
import * as board from "./board.js";
import { seenLook, takesMoves } from "./game.js";
import { readMarks } from "./marks.js";
import { byId } from "./page.js";
import { showQuestions } from "./questions.js";

/**
 * A button or a finger that is down on the board.
 * @typedef {{ action: import("./outbox.js").Action | null, tile: number | null, isTouch?: boolean }} Press
 */

/** @type {Map<string, Press>} */
export const presses = new Map();
/** What else the page puts on tiles. @type {(() => import("./marks.js").Mark[])[]} */
export const markers = [() => readMarks(advice)];
const advice = byId("advice");

/** Whether a tile shows a number, or will once the server has answered. @param {number} tile */
export const isNumber = (tile) => awaited.has(tile) || /^[1-8]$/.test(seenLook(tile));

/** @param {number} tile */
export const isClosed = (tile) => !awaited.has(tile) && /^(hidden|flag)$/.test(seenLook(tile));

/**
 * @param {string | null} action
 * @param {number} tile
 */
function press(action, tile) {
  const tiles = action === "reveal" ? [tile] : [];
  if (action === "chord" && isNumber(tile)) {
    tiles.push(...board.around(tile).filter((near) => near !== null));
  }
  for (const pressed of tiles) board.override(pressed, "class", "pressed");
}

export function drawPreview() {
  board.restore();
  if (takesMoves()) {
    for (const { action, tile = 0 } of unsure) press(action, tile);
    showQuestions();
    for (const { action, tile, isTouch } of presses.values()) {
      if (tile === null) continue;
      press(action, tile);
      if (isTouch) board.override(tile, "data-touch", action ? "down" : "long");
    }
  }
  for (const mark of markers.flatMap((marker) => marker())) board.override(...mark);
  board.showCursor();
}
