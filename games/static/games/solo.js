// What only the solo page has: the level picker, New game, and the level's top 3.

import "./main.js";
import "./aids.js";
import * as board from "./board.js";
import { clockMs, showNotice } from "./display.js";
import { game, movesAhead, newGame, onChange, progress } from "./game.js";
import { keyOf } from "./keyboard.js";
import { ask, byId, request } from "./page.js";

const LONG_GAME_MS = 20000;

const picker = /** @type {HTMLFormElement} */ (byId("picker"));
const top3Panel = byId("top3-panel");
let lastInputWasTouch = false;

const choice = () =>
  /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(picker)));

/** The board to show at once. The server has the last word on it. */
function chosenShape() {
  const level = /** @type {HTMLElement} */ (picker.querySelector("[name=level]:checked"));
  const { width, height, mines = "" } = { ...choice(), ...level.dataset };
  const [columns, rows] = [Number(width), Number(height)];
  const { leastSide, mostSide } = picker.dataset;
  const isSide = (/** @type {number} */ side) =>
    Number.isInteger(side) && side >= Number(leastSide) && side <= Number(mostSide);
  const sides = isSide(columns) && isSide(rows) ? { columns, rows } : board;
  return { columns: sides.columns, rows: sides.rows, mines: Number.parseInt(mines, 10) || 0 };
}

function restart() {
  showNotice("");
  newGame(choice(), chosenShape());
}

function restartOnBoard() {
  restart();
  // Otherwise Space would press the button again.
  board.element.focus({ preventScroll: true });
  if (lastInputWasTouch) byId("board-card").scrollIntoView({ block: "nearest" });
}

function askForGame() {
  const isLong = progress.status === "playing" && clockMs() >= LONG_GAME_MS;
  if (isLong && lastInputWasTouch) ask("confirm-restart", restartOnBoard);
  else restartOnBoard();
}

picker.addEventListener("submit", (event) => {
  event.preventDefault();
  askForGame();
});
byId("face").addEventListener("click", askForGame);
addEventListener("pointerdown", ({ pointerType }) => {
  lastInputWasTouch = pointerType !== "mouse";
});
addEventListener("keydown", (event) => {
  if (!["n", "f2"].includes(keyOf(event))) return;
  event.preventDefault();
  lastInputWasTouch = false;
  if (!event.repeat) restartOnBoard();
});

picker.addEventListener("change", ({ target }) => {
  const { level, mode } = choice();
  // An address that named another level would undo the choice on a reload.
  history.replaceState(null, "", `?${new URLSearchParams({ level, mode })}`);
  const isUnderWay = progress.status === "playing" || movesAhead().length > 0;
  if (!isUnderWay && /** @type {HTMLInputElement} */ (target).type === "radio") restart();
  else request("post", picker, { swap: "none" });
});

/** @param {{ level: string, mode: string }} ranking */
function loadStandings({ level, mode }) {
  Object.assign(top3Panel.dataset, { level, mode });
  request("get", top3Panel, { target: top3Panel, values: { level, mode } });
}

// Standings that did not arrive belong to no level, so the next reply asks for them again.
top3Panel.addEventListener("htmx:afterRequest", (event) => {
  const { elt, successful } = /** @type {CustomEvent} */ (event).detail;
  if (elt === top3Panel && !successful) top3Panel.dataset.level = "";
});

onChange((answer) => {
  if (!answer || !game) return;
  const { receipt, acknowledged } = answer;
  const hasWon = receipt.status === "won" && answer.before.status !== "won";
  // A win and the New game behind it can share one reply, which then tells only of the new game.
  const mayHideWin = acknowledged.slice(1).some(({ action }) => action === "new");
  const { level, mode } = top3Panel.dataset;
  if (hasWon || mayHideWin || game.level !== level || game.mode !== mode) {
    loadStandings(game);
  }
});
