// What only the solo page has: the level picker, New game, and the level's top 3.

import "./main.js";
import "./aids.js";
import * as board from "./board.js";
import { clockMs, showNotice } from "./display.js";
import {
  awaitedGame,
  game,
  isOver,
  newGame,
  offered,
  offerGame,
  onChange,
  progress,
  waitingMoves,
} from "./game.js";
import { keyOf } from "./keyboard.js";
import { ask, byId, lastPressWasTouch, request, root, say, text } from "./page.js";
import "./sitting.js";

const LONG_GAME_MS = 20000;

const picker = /** @type {HTMLFormElement} */ (byId("picker"));
// On /try/ there is always a board to tap, and no game is stored until the first tap.
const isAlwaysReady = "ready" in picker.dataset;
const top3Panel = byId("top3-panel");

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
  if (isAlwaysReady && !game && !awaitedGame()) offerChoice();
  else newGame(choice(), chosenShape());
}

function offer() {
  const { level, mode } = choice();
  offerGame(choice(), chosenShape());
  const shown = top3Panel.dataset;
  if (level !== shown.level || mode !== shown.mode) loadTop3({ level, mode });
}

/** Offers the picker's board, and has it remembered. Only the server knows if a custom one fits. */
function offerChoice() {
  const asked = JSON.stringify(choice());
  const isCustom = choice().level === "custom";
  if (!isCustom) offer();
  request("post", picker, {
    handler(_, { xhr }) {
      if (!isCustom || JSON.stringify(choice()) !== asked || game || awaitedGame()) return;
      showNotice(xhr.status === 422 ? xhr.responseText : "");
      if (xhr.status === 204) offer();
    },
  });
}

const offerIfIdle = () => isAlwaysReady && progress.status === "idle" && offer();
// Afterwards, so that every listener has seen the reply that left the page without a game.
onChange(() => queueMicrotask(offerIfIdle));
offerIfIdle();

function pointToNewGame() {
  if (progress.status !== "idle") return;
  const button = byId("new-game");
  button.classList.add("pointed-to");
  for (const animation of button.getAnimations()) animation.currentTime = 0;
  say(text("idle"));
}
board.element.addEventListener("pointerdown", pointToNewGame);
board.element.addEventListener("keydown", ({ key }) => {
  if (key === "Enter" || key === " ") pointToNewGame();
});
onChange(() => progress.status === "idle" || byId("new-game").classList.remove("pointed-to"));

function restartOnBoard() {
  restart();
  // Otherwise Space would press the button again.
  board.element.focus({ preventScroll: true });
}

function askForGame() {
  const isLong = progress.status === "playing" && clockMs() >= LONG_GAME_MS;
  if (!isLong || !lastPressWasTouch || showsPractice()) return restartOnBoard();
  const asked = game?.handle;
  // The answer is about this game, and not about one that has taken its place meanwhile.
  ask("confirm-restart", () => game?.handle === asked && restartOnBoard());
}

picker.addEventListener("submit", (event) => {
  event.preventDefault();
  askForGame();
});
byId("face").addEventListener("click", askForGame);
addEventListener("keydown", (event) => {
  if (!["n", "f2"].includes(keyOf(event))) return;
  event.preventDefault();
  if (!event.repeat) restartOnBoard();
});

/** @param {Record<string, string>} fields */
function setAddress(fields) {
  const query = { ...Object.fromEntries(new URLSearchParams(location.search)), ...fields };
  history.replaceState(null, "", `?${new URLSearchParams(query)}`);
}

/** A retry or a past daily board, which a reload finds only by its name in the address. */
const showsPractice = () => game !== null && game.id === picker.dataset.practice && !awaitedGame();

/** For the styles, and for a reload: an address that named another level would undo the choice. */
function noteChoice() {
  const { level, mode } = choice();
  root.dataset.picked = level;
  history.replaceState(null, "", `?${new URLSearchParams({ level, mode })}`);
  if (game && showsPractice()) setAddress({ game: game.id });
}

onChange(() => {
  if (!picker.dataset.practice || showsPractice()) return;
  delete picker.dataset.practice;
  noteChoice();
});

const isUnderWay = () => progress.status === "playing" || waitingMoves().length > 0;

function sayIfChoiceWaits() {
  const { level, mode } = choice();
  const { columns, rows, mines } = chosenShape();
  const isSameSize = columns === board.columns && rows === board.rows && mines === game?.mines;
  const isSame = level === game?.level && mode === game.mode && isSameSize;
  showNotice(isUnderWay() && !isSame ? text("choiceWaits") : "");
}

/** @param {import("./game.js").Game} shown */
function pickLike({ level, mode, mines }) {
  const size = level === "custom" ? { width: board.columns, height: board.rows, mines } : {};
  for (const [name, value] of Object.entries({ level, mode, ...size })) {
    /** @type {RadioNodeList} */ (picker.elements.namedItem(name)).value = String(value);
  }
  noteChoice();
}

picker.addEventListener("change", ({ target }) => {
  noteChoice();
  if (!isUnderWay() && /** @type {HTMLInputElement} */ (target).type === "radio") return restart();
  sayIfChoiceWaits();
  if (offered) offerChoice();
  else request("post", picker, { swap: "none" });
});
if (!showsPractice()) sayIfChoiceWaits();

/** @param {{ level: string, mode: string }} ranking */
function loadTop3({ level, mode }) {
  Object.assign(top3Panel.dataset, { level, mode });
  request("get", top3Panel, { target: top3Panel, values: { level, mode } });
}

// A top 3 that did not arrive belongs to no level, so the next reply asks for it again.
top3Panel.addEventListener("htmx:afterRequest", (event) => {
  const { elt, successful } = /** @type {CustomEvent} */ (event).detail;
  if (elt === top3Panel && !successful) top3Panel.dataset.level = "";
});

onChange((answer) => {
  if (!answer || !game) return;
  const { receipt, acknowledged } = answer;
  if (answer.isFromElsewhere) pickLike(game);
  // So that Back and a reload show the finished board.
  const hasEnded = isOver() && (!isOver(answer.before.status) || answer.isFromElsewhere);
  if (hasEnded) setAddress({ game: game.id });
  const hasWon = receipt.status === "won" && answer.before.status !== "won";
  // A win and the New game behind it can share one reply, which then tells only of the new game.
  const mayHideWin = acknowledged.slice(1).some(({ action }) => action === "new");
  const { level, mode } = top3Panel.dataset;
  if (hasWon || mayHideWin || game.level !== level || game.mode !== mode) {
    loadTop3(game);
  }
});
