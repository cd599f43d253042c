// Draws a watched game from the attributes of games/watching/parts.html#position.

import { Screen } from "../replays/screen.js";

const TICK_MS = 100;

/** @type {WeakMap<HTMLElement, { size: string, screen: Screen }>} */
const drawn = new WeakMap();

/** @param {HTMLElement} region */
export const positionIn = (region) =>
  /** @type {HTMLElement | null} */ (region.querySelector("[data-tiles]"))?.dataset;

/**
 * Only the tiles that differ are replaced.
 * @param {HTMLElement} board An element of the class "board". Its parent is told its shape.
 * @param {DOMStringMap} position
 */
export function paint(board, { game = "", size = "", tiles = "", last }) {
  let known = drawn.get(board);
  if (known?.size !== size || !board.firstChild) {
    const screen = Screen.ofSize(size);
    known = { size, screen };
    drawn.set(board, known);
    board.replaceChildren(...screen.view.children[0].children);
    for (const name of ["--columns", "--rows"]) {
      board.parentElement?.style.setProperty(name, screen.view.style.getPropertyValue(name));
    }
  }
  const looks = [...tiles];
  known.screen.draw(looks.keys(), looks);
  known.screen.mark("data-previous", last ? Number(last) : undefined);
  board.dataset.game = game;
}

/**
 * A clock that runs on between two snapshots.
 * @param {(ms: number) => void} show
 * @returns {(position?: DOMStringMap) => void} Give it each snapshot, or nothing to stop it.
 */
export function clock(show) {
  let [ticker, zero, run] = [0, 0, ""];
  return (position) => {
    clearInterval(ticker);
    const ms = Number(position?.clock ?? 0);
    const isRunning = position?.status === "playing" && !("paused" in position);
    const [lastRun, read] = [run, Date.now() - ms];
    run = isRunning ? (position.game ?? "") : "";
    if (!isRunning) return position && show(ms);
    // A slow snapshot reads late, and must not turn the clock back.
    if (run !== lastRun || read < zero || read > zero + 1000) zero = read;
    const tick = () => show(Date.now() - zero);
    ticker = setInterval(tick, TICK_MS);
    tick();
  };
}
