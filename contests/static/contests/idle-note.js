// A round in which nobody moves ends before its time limit. This counts down its last seconds.

import { formatTime } from "../site/site.js";
import { msLeft, TICK_MS } from "./clocks.js";

const IDLE_NOTE_MS = 20_000;

const idleNote = /** @type {HTMLElement} */ (document.getElementById("idle-note"));

function warnOfAnEarlyEnd() {
  const clock = /** @type {HTMLElement | null} */ (
    document.querySelector("#time-left [data-clock]")
  );
  const early = Number(document.querySelector("[data-early-ms]")?.getAttribute("data-early-ms"));
  const left = clock && early ? msLeft(clock) - early : Infinity;
  idleNote.hidden = left > IDLE_NOTE_MS;
  const timer = idleNote.querySelector("[role=timer]");
  if (timer && !idleNote.hidden) timer.textContent = formatTime(left);
}

setInterval(warnOfAnEarlyEnd, TICK_MS);
