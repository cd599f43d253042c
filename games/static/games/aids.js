// Hint and Pause. Either makes the game practice, so the player is asked first.

import * as board from "./board.js";
import { draw } from "./display.js";
import {
  awaitedGame,
  awaitedPause,
  game,
  isPaused,
  onChange,
  progress,
  setPaused,
  waitingMoves,
} from "./game.js";
import { NAMED_TILES } from "./marks.js";
import * as outbox from "./outbox.js";
import { ask, byId, request } from "./page.js";

const hintButton = byId("get-hint");
const pauseButton = byId("pause");
const resumeButton = byId("resume");
const hint = byId("hint");

let wantsHint = false;
/** The position that the hint on show, or on its way, is about. */
let hinted = "";

const position = () =>
  awaitedGame() ? "" : `${game?.id} ${progress.status} ${board.count("hidden", "flag")}`;

const hintedTile = () => hint.querySelector("[data-mark-tile]")?.getAttribute("data-mark-tile");

/** Lifting the flag from the tile is part of following a hint. Any other move leaves it behind. */
const hasMovedOn = () =>
  isPaused() ||
  waitingMoves().some(({ action, tile }) => action !== "flag" || String(tile) !== hintedTile());

const wantsPause = () => (awaitedPause() ? awaitedPause()?.action === "pause" : isPaused());

/** @param {() => void} aid */
function afterWarning(aid) {
  if (progress.status !== "playing") return;
  if (progress.practice || awaitedPause() || game?.level === "custom") aid();
  else ask("confirm-practice", aid);
}

function togglePause() {
  setPaused(!wantsPause());
  board.element.focus({ preventScroll: true });
}

// A hint waits for the outbox, so that it is about the board that the player sees.
function fetchHint() {
  if (!wantsHint || outbox.steps.length || !game) return;
  wantsHint = false;
  hinted = position();
  request("post", hint, { target: hint, values: { game: game.id } });
}

hintButton.addEventListener("click", () => {
  if (isPaused()) return;
  afterWarning(() => {
    wantsHint = true;
    fetchHint();
  });
});
pauseButton.addEventListener("click", () => afterWarning(togglePause));
resumeButton.addEventListener("click", () => wantsPause() && afterWarning(togglePause));

hint.addEventListener("htmx:beforeSwap", (event) => {
  if (hinted !== position()) event.preventDefault();
  htmx.trigger(hint, "game:sync", {});
});
hint.addEventListener("htmx:afterSettle", () => {
  const tile = hintedTile();
  if (!tile) return;
  board.moveCursor(Number(tile));
  draw();
  // No sooner, or Enter would reveal the tile that the cursor was on before.
  if (document.activeElement === hintButton) board.element.focus({ preventScroll: true });
  // The tile comes last, in case they do not all fit.
  for (const named of [...board.element.querySelectorAll(NAMED_TILES), board.cell(Number(tile))]) {
    named?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
});

function update() {
  const isPlaying = progress.status === "playing";
  hintButton.setAttribute("aria-disabled", String(!isPlaying || isPaused()));
  pauseButton.setAttribute("aria-disabled", String(!isPlaying));
  pauseButton.setAttribute("aria-pressed", String(wantsPause()));
  resumeButton.hidden = !wantsPause();
  wantsHint &&= isPlaying;
  if (hint.firstChild && (hinted !== position() || hasMovedOn())) {
    hint.replaceChildren();
    draw();
  }
  fetchHint();
}

onChange(update);
update();
