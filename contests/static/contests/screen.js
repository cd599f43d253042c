// A party's screen: its clocks, and the shape of its list.

import "../site/awake.js";
import { formatTime } from "../site/site.js";

const screen = /** @type {HTMLElement} */ (document.getElementById("screen"));
const region = /** @type {HTMLElement} */ (screen.querySelector("[data-live]"));
// A projector's computer may have its clock wrong.
const serverAhead = Date.parse(screen.dataset.now ?? "") - Date.now();

/** @param {HTMLElement} clock */
const msUntil = (clock) => Date.parse(clock.dataset.at ?? "") - Date.now() - serverAhead;

/**
 * @param {HTMLElement} clock
 * @param {string} text
 */
function write(clock, text) {
  if (clock.textContent !== text) clock.textContent = text;
}

function tick() {
  const nextRound = document.getElementById("next-round");
  if (nextRound) write(nextRound, formatTime(msUntil(nextRound)));
  const countdown = document.getElementById("countdown");
  const timeLeft = document.getElementById("time-left");
  if (!countdown || !timeLeft) return;
  const wait = Math.max(msUntil(countdown), 0);
  countdown.hidden = wait === 0;
  write(countdown, String(Math.ceil(wait / 1000)));
  write(timeLeft, formatTime(msUntil(timeLeft) - wait));
}

function follow() {
  const { columns = "", rows = "" } = document.getElementById("shown")?.dataset ?? {};
  screen.style.setProperty("--columns", columns);
  screen.style.setProperty("--rows", rows);
  tick();
}

const fullScreen = /** @type {HTMLElement} */ (document.getElementById("full-screen"));
fullScreen.hidden = !document.fullscreenEnabled;
fullScreen.addEventListener("click", () => document.documentElement.requestFullscreen?.());

region.addEventListener("live:updated", follow);
setInterval(tick, 100);
follow();
