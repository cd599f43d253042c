// Plays a finished game on a screen that nobody touches: the TV, or a party's projector.

import { Playback } from "./playback.js";
import { Screen, shapeOf } from "./screen.js";

export const PATIENCE_MS = 15_000;
const AFTERWARDS_MS = 4000;

/** @returns {Promise<number>} */
const nextFrame = () => new Promise(requestAnimationFrame);

/**
 * It settles a moment after the last move, or after a failure.
 * @param {DOMStringMap} game Its `size`, and the address of its `moves`.
 * @param {object} wall
 * @param {AbortSignal} wall.signal
 * @param {number} wall.longestMs A slower game is sped up.
 * @param {(view: HTMLElement) => void} wall.show Puts the untouched board on the page.
 * @param {(ms: number) => void} wall.showClock
 * @param {() => boolean} [wall.isPaused]
 */
export async function playOnWall(game, wall) {
  try {
    const response = await fetch(game.moves ?? "", { signal: AbortSignal.timeout(PATIENCE_MS) });
    const playback = new Playback(shapeOf(game.size ?? ""), await response.json());
    if (!wall.signal.aborted) await play(playback, Screen.ofSize(game.size ?? ""), wall);
  } catch {
    // The server is away, or the game is gone. The last board stays until the next one loads.
  }
  await new Promise((resolve) => setTimeout(resolve, AFTERWARDS_MS));
}

/** @param {Playback} playback @param {Screen} screen @param {Parameters<typeof playOnWall>[1]} wall */
async function play(playback, screen, { signal, longestMs, show, showClock, isPaused }) {
  const speed = Math.max((playback.previous?.ms ?? 0) / longestMs, 1);
  playback.windTo(0);
  show(screen.view);
  let [clockMs, before] = [0, await nextFrame()];
  while (playback.next) {
    const now = await nextFrame();
    if (signal.aborted) return;
    if (!isPaused?.()) clockMs = playback.clockAfter(clockMs, (now - before) * speed);
    before = now;
    screen.draw(playback.windTo(playback.moveAt(clockMs)), playback.looks);
    screen.mark("data-previous", playback.previous?.tile);
    showClock(playback.next ? clockMs : (playback.previous?.ms ?? 0));
  }
}
