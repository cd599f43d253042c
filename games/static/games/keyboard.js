// The keys on the board, and Space and R wherever the pointer is.

import { keyName } from "../site/site.js";
import * as board from "./board.js";
import { draw } from "./display.js";
import { move } from "./game.js";
import { root } from "./page.js";
import { isClosed, isNumber } from "./preview.js";
import { cycleFlag } from "./questions.js";
import { sayCounters, sayNeighbours } from "./speech.js";

const DOUBLE_PRESS_MS = 500;

/** Where the pointer is, if it moved after the keyboard did. @type {[number, number] | null} */
let pointer = null;
let lastPlace = "";
/** A button may hand the focus to the board, where a second press of its key would be a move. */
let pressOffBoard = { key: "", at: 0 };

/** The key's name in lower case, or "" when the key is not the game's to take.
 * @param {KeyboardEvent} event */
export function keyOf(event) {
  const target = /** @type {Element} */ (event.target);
  const isTyping = target.matches("input:not([type=radio]), select, textarea");
  if (
    root.hidden ||
    isTyping ||
    event.altKey ||
    event.metaKey ||
    document.querySelector("dialog[open]")
  )
    return "";
  const key = keyName(event);
  return event.ctrlKey ? `ctrl+${key}` : key;
}

/** @param {[number, number] | null} place */
function setPointer(place) {
  pointer = place;
  root.classList.toggle("pointing", place !== null);
}

/** @param {string} key */
function destination(key) {
  if (!/arrow|home|end|page/.test(key)) return null;
  const { across, down, cursor, tileAt } = board.onScreen();
  const [{ x, y }, right, bottom] = [cursor, across - 1, down - 1];
  const place = {
    arrowleft: [Math.max(x - 1, 0), y],
    arrowright: [Math.min(x + 1, right), y],
    arrowup: [x, Math.max(y - 1, 0)],
    arrowdown: [x, Math.min(y + 1, bottom)],
    home: [0, y],
    end: [right, y],
    pageup: [x, 0],
    pagedown: [x, bottom],
    "ctrl+home": [0, 0],
    "ctrl+end": [right, bottom],
  }[key];
  return place ? tileAt(place[0], place[1]) : null;
}

/** @param {number} tile */
function flagOrChord(tile) {
  if (isNumber(tile)) move("chord", tile);
  else if (isClosed(tile)) cycleFlag(tile);
}

/** @param {number} tile */
const revealOrChord = (tile) => move(isNumber(tile) ? "chord" : "reveal", tile);

/** @type {Record<string, (tile: number) => void>} */
const AT_POINTER = { " ": flagOrChord, r: revealOrChord };

/** @type {Record<string, () => void>} */
const AT_CURSOR = {
  enter: () => revealOrChord(board.cursor),
  r: () => revealOrChord(board.cursor),
  " ": () => flagOrChord(board.cursor),
  f: () => isClosed(board.cursor) && cycleFlag(board.cursor),
  a: sayNeighbours,
  c: sayCounters,
};

/** @param {KeyboardEvent} event @param {string} key */
function actAtPointer(event, key) {
  const tile = pointer && board.tileOf(document.elementFromPoint(...pointer));
  const isOnControl = /** @type {Element} */ (event.target).matches("button, input, summary");
  if (tile === null && isOnControl) return;
  event.preventDefault();
  if (tile === null || event.repeat) return;
  board.element.focus({ preventScroll: true });
  AT_POINTER[key](tile);
}

addEventListener("keydown", (event) => {
  const key = keyOf(event);
  const isOnBoard = event.target === board.element;
  const tile = destination(key);
  const isSecondPress =
    event.key === pressOffBoard.key && event.timeStamp - pressOffBoard.at < DOUBLE_PRESS_MS;
  pressOffBoard = { key: isOnBoard ? "" : event.key, at: event.timeStamp };
  if (Object.hasOwn(AT_POINTER, key) && (pointer || !isOnBoard)) {
    actAtPointer(event, key);
  } else if (key === "tab") {
    setPointer(null);
  } else if (tile !== null && (isOnBoard || event.target === document.body)) {
    event.preventDefault();
    setPointer(null);
    board.moveCursor(tile);
    draw();
    board.element.focus({ preventScroll: true });
    board.cell(tile)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  } else if (isOnBoard && Object.hasOwn(AT_CURSOR, key)) {
    event.preventDefault();
    setPointer(null);
    if (!event.repeat && !isSecondPress) AT_CURSOR[key]();
  }
});

for (const type of /** @type {const} */ (["pointermove", "pointerdown"])) {
  addEventListener(type, ({ clientX, clientY, screenX, screenY, target }) => {
    // A page that loads or scrolls under a resting pointer is told of a move too.
    const place = `${screenX},${screenY}`;
    const hasMoved = lastPlace ? place !== lastPlace : board.tileOf(target) !== null;
    if (hasMoved || type === "pointerdown") setPointer([clientX, clientY]);
    lastPlace = place;
  });
}
