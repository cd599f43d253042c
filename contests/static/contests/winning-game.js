// A party's screen plays the winner's game between two rounds.

import { playOnWall } from "../replays/wall.js";
import { formatTime } from "../site/site.js";

const LONGEST_MS = 45_000;

const element = (/** @type {string} */ id) =>
  /** @type {HTMLElement} */ (document.getElementById(id));
const stage = element("stage");

let playing = "";
let turn = new AbortController();

function follow() {
  const entry = document.getElementById("winning-game");
  if (entry) element("caption").replaceChildren(...entry.cloneNode(true).childNodes);
  if ((entry?.dataset.game ?? "") === playing) return;
  playing = entry?.dataset.game ?? "";
  turn.abort();
  turn = new AbortController();
  clear();
  if (entry) play(entry.dataset, turn.signal);
}

/** @param {DOMStringMap} game @param {AbortSignal} signal */
async function play(game, signal) {
  /** @param {HTMLElement} view */
  const show = (view) => {
    element("stage-board").replaceChildren(view);
    stage.dataset.game = game.game;
    stage.hidden = false;
  };
  /** @param {number} ms */
  const showClock = (ms) => {
    element("timer").textContent = formatTime(ms, { exact: true });
  };
  // A long list needs the whole screen to be read, and movement is not to everyone's taste.
  const isRepeated = () =>
    element("shown").dataset.columns !== "3" &&
    !matchMedia("(prefers-reduced-motion: reduce)").matches;
  do await playOnWall(game, { signal, show, showClock, longestMs: LONGEST_MS });
  while (!signal.aborted && (stage.hidden || isRepeated()));
  if (!signal.aborted) clear();
}

function clear() {
  stage.hidden = true;
  delete stage.dataset.game;
  element("stage-board").replaceChildren();
}

addEventListener("live:updated", follow);
follow();
