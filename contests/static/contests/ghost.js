// Moves the page's #ghost by the game's clock, and shows the player's progress beside it.

import * as board from "../games/board.js";
import { clockMs } from "../games/display.js";
import { game, progress } from "../games/game.js";
import { byId } from "../games/page.js";

// A timer rather than a listener, so that a move costs nothing more.
const TICK_MS = 100;

// The same two bars along the board's edge, for eyes that stay on the tiles.
const edge = Object.assign(document.createElement("div"), { id: "ghost-edge", ariaHidden: "true" });
edge.append(document.createElement("progress"), document.createElement("progress"));
byId("viewport").append(edge);

/** The clock and the progress at each of the recording's steps. @type {[number, number][]} */
let points = [];
/** @type {string | undefined} */
let pointsText;
let counted = { progress: {}, share: 0 };

const hasBegun = () => progress.status !== "idle" && progress.status !== "ready";

function recordedShare() {
  const text = document.querySelector("#ghost [data-points]")?.getAttribute("data-points") ?? "[]";
  if (text !== pointsText) [pointsText, points] = [text, JSON.parse(text)];
  const now = clockMs();
  return points.findLast(([ms]) => ms <= now)?.[1] ?? 0;
}

function ownShare() {
  if (counted.progress !== progress) {
    const safe = board.columns * board.rows - (game?.mines ?? 0);
    counted = { progress, share: board.count(..."012345678") / safe };
  }
  return counted.share;
}

function tick() {
  const ghost = document.getElementById("ghost");
  const isOff = !ghost || ghost.closest("[hidden]") !== null;
  if (edge.hidden !== isOff) edge.hidden = isOff;
  if (isOff) return;
  const shares = hasBegun() ? [recordedShare(), ownShare()] : [0, 0];
  if (ghost.dataset.progress !== String(shares[0])) ghost.dataset.progress = String(shares[0]);
  for (const holder of [ghost, edge]) {
    holder.querySelectorAll("progress").forEach((bar, lane) => {
      if (bar.getAttribute("value") !== String(shares[lane])) bar.value = shares[lane];
    });
  }
}

tick();
setInterval(tick, TICK_MS);
