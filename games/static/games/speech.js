// What a screen reader is told: a few words for each move, and more on request.

import * as board from "./board.js";
import { outage } from "./connection.js";
import { clockMs, counter, describeFreeze, describeLives } from "./display.js";
import { freezeLeft, game, isOver, isPaused, progress } from "./game.js";
import { byId, say, text } from "./page.js";
import { hasQuestion } from "./questions.js";

const closedTiles = () => board.count("hidden", "flag");

let closedBefore = closedTiles();
let gameBefore = game?.id;
let outageBefore = outage;
let wasFrozen = false;

export function sayNeighbours() {
  if (isPaused()) return say(text("paused"));
  const directions = text("directions").split("|");
  const { cursor, tileAt } = board.onScreen();
  const parts = [0, 1, 2, 3, 5, 6, 7, 8]
    .map((place) => tileAt(cursor.x + (place % 3) - 1, cursor.y + Math.floor(place / 3) - 1))
    .flatMap((tile, place) => (tile === null ? [] : `${directions[place]} ${board.label(tile)}`));
  say(`${parts.join(", ")}.`);
}

export function sayCounters() {
  if (isPaused()) return say(text("paused"));
  const seconds = Math.floor(clockMs() / 1000);
  const counters = text("counters", { mines: counter(), seconds, hidden: board.count("hidden") });
  say(`${counters} ${freezeLeft() ? describeFreeze() : describeLives()}`.trim());
}

let hasSaidKeys = false;

// Orca goes straight to the cursor's tile, and leaves out the board's description.
board.element.addEventListener("keyup", ({ key }) => {
  if (key !== "Tab" || hasSaidKeys) return;
  hasSaidKeys = true;
  say((byId("keys").textContent ?? "").trim());
});

/** @type {import("./game.js").Listener} */
export function announce(answer, move) {
  if (outage !== outageBefore) say(text(outage || "reconnected"));
  outageBefore = outage;
  const isFrozen = freezeLeft() > 0;
  if (isFrozen !== wasFrozen && !isOver()) say(isFrozen ? describeFreeze() : text("thawed"));
  wasFrozen = isFrozen;
  const closed = closedTiles();
  const isNew = game?.id !== gameBefore;
  const opened = (isNew ? board.columns * board.rows : closedBefore) - closed;
  const news = answer?.isShown ? describeGame(answer.before, isNew && !opened) : null;
  const words = news ?? (move ? describeMove(move, opened) : "");
  if (words && !isFrozen) say(words);
  closedBefore = closed;
  gameBefore = game?.id;
}

/**
 * What a reply did to the game as a whole, which matters more than its last move.
 * @param {import("./game.js").Progress} before
 * @param {boolean} isUntouched Whether it brought a new game with no tile open.
 */
function describeGame(before, isUntouched) {
  if (isOver()) return isOver(before.status) ? "" : (byId("outcome").textContent ?? "").trim();
  if (progress.paused !== before.paused) return text(progress.paused ? "paused" : "playing");
  if (before.startsIn && !progress.startsIn) return text("go");
  if (!isUntouched || !game) return null;
  return text("newGame", { columns: board.columns, rows: board.rows, mines: game.mines });
}

/**
 * @param {import("./outbox.js").Step} move
 * @param {number} opened
 */
function describeMove({ action, tile = 0 }, opened) {
  if (opened === 1 && action === "reveal") return board.label(tile);
  if (opened > 0) return text("opened", { count: opened });
  if (action !== "flag") return text("nothing");
  if (hasQuestion(tile)) return text("questionPlaced");
  return text(board.look(tile) === "flag" ? "flagged" : "unflagged");
}
