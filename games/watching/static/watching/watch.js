// A watcher's page: it shows each snapshot of its hidden live region.

import { showNumber } from "../games/digits.js";
import "../site/awake.js";
import { clock, paint, positionIn } from "./painting.js";

const element = (/** @type {string} */ id) =>
  /** @type {HTMLElement} */ (document.getElementById(id));
const [source, board, timer, verdict] = ["watched", "board", "timer", "verdict"].map(element);
/** @type {Record<string, string>} */
const FACES = { won: "win", lost: "dead" };

const setClock = clock((ms) => {
  const seconds = Math.floor(ms / 1000);
  showNumber(timer, seconds);
  timer.dataset.seconds = String(seconds);
});

function show() {
  const position = positionIn(source);
  const words = source.querySelector("template")?.innerHTML ?? "";
  // Most moves change no word, and a screen reader is told only of those that do.
  if (verdict.innerHTML.trim() !== words.trim()) verdict.innerHTML = words;
  verdict.dataset.status = position?.status ?? "idle";
  element("board-card").hidden = !position;
  setClock(position);
  if (!position) {
    board.replaceChildren();
    board.dataset.game = "";
    return;
  }
  paint(board, position);
  showNumber(element("mines-left"), Number(position.minesLeft));
  element("face").dataset.face = FACES[position.status ?? ""] ?? "smile";
  element("board-message").hidden = !("paused" in position);
}

source.addEventListener("live:updated", show);
show();
