// Starts a playable board, and keeps it equal to the stored game.

import { ageNotice, draw, showNotice } from "./display.js";
import { changed, freezeLeft, isOver, offered, onChange, progress, start } from "./game.js";
import "./keyboard.js";
import * as connection from "./connection.js";
import "./mouse.js";
import * as outbox from "./outbox.js";
import { byId, root, text } from "./page.js";
import "./panel.js";
import { hasUnsaved } from "./preferences.js";
import "./sounds.js";
import { announce } from "./speech.js";
import "./touch.js";

// A heartbeat finds a silent socket, and what another device or a deadline did to the game.
const HEARTBEAT_MS = { inGame: 2000, betweenGames: 8000 };

const otherTabs = new BroadcastChannel(`moves:${root.dataset.player}`);
let startTimer = 0;
let freezeTimer = 0;
let noticeEndsWithWait = false;

function syncIfShown() {
  if (!document.hidden) connection.sync();
}

onChange((answer, move) => {
  draw();
  announce(answer, move);
  if (answer?.notice) {
    showNotice(answer.notice);
    noticeEndsWithWait = Boolean(answer.receipt.refusal?.wait);
  } else if (answer?.isFromElsewhere && answer.before.status === "playing") {
    showNotice(text("replaced"));
    noticeEndsWithWait = false;
  } else if (answer && noticeEndsWithWait && !answer.receipt.refusal) {
    showNotice("");
    noticeEndsWithWait = false;
  } else if (answer?.acknowledged.length) {
    ageNotice();
  }
  if (answer?.acknowledged.length) otherTabs.postMessage("moved");
  if (answer?.isShown && answer.before.status !== progress.status) {
    htmx.trigger(root, "game:status", { status: progress.status });
  }
  clearTimeout(freezeTimer);
  if (freezeLeft()) freezeTimer = setTimeout(changed, freezeLeft() % 1000);
  if (answer?.isShown || !startTimer) {
    clearTimeout(startTimer);
    startTimer = progress.startsIn ? setTimeout(connection.sync, progress.startsIn) : 0;
  }
});

setInterval(() => {
  const isInGame = progress.status !== "idle" && !isOver() && !offered;
  const interval = isInGame ? HEARTBEAT_MS.inGame : HEARTBEAT_MS.betweenGames;
  // Not a plain difference, so that setting the device's clock back does not stop the heartbeat.
  if (Math.abs(Date.now() - connection.lastSentAt) >= interval) syncIfShown();
}, 500);

otherTabs.onmessage = syncIfShown;
addEventListener("focus", syncIfShown);
addEventListener("game:sync", syncIfShown);
document.addEventListener("visibilitychange", () => {
  draw();
  syncIfShown();
});
addEventListener("beforeunload", (event) => {
  const wouldLose = outbox.steps.length > 0 || hasUnsaved();
  if (wouldLose && !connection.isSignedOut) event.preventDefault();
});
// The coach and hints name tiles to mark.
byId("advice").addEventListener("htmx:afterSettle", ({ target }) => {
  if (/** @type {Element} */ (target).id !== "verdict") draw();
});

start();
