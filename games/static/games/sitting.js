// This sitting's games, wins and best, for each kind of board. The tab counts them from its replies,
// so a quick restart costs the server nothing more.

import { formatTime, load, store } from "../site/site.js";
import * as board from "./board.js";
import { awaitedGame, game, offered, onChange } from "./game.js";
import { byId, root, write } from "./page.js";

const BREAK_MS = 60 * 60 * 1000;
const KEY = `sitting:${root.dataset.player}`;

/** @typedef {{ games: number, wins: number, best?: number, last?: string }} Count */
/** @type {{ at: number, boards: Record<string, Count> }} */
const sitting = load("sessionStorage", KEY, { at: 0, boards: {} });
/** The solo game that was shown last. Its end may be told after New game has replaced it. */
let shown = { handle: "", board: "" };

/** @param {import("./game.js").Answer} answer */
function count({ receipt: { status, clock = 0, practice }, acknowledged }) {
  if (acknowledged.at(-1)?.game !== shown.handle || !status || status === "ready") return;
  sitting.boards[shown.board] ??= { games: 0, wins: 0 };
  const counted = sitting.boards[shown.board];
  const last = `${shown.handle} ${status}`;
  if (counted.last === last) return;
  if (!counted.last?.startsWith(`${shown.handle} `)) counted.games += 1;
  if (status === "won") counted.wins += 1;
  if (status === "won" && !practice) counted.best = Math.min(clock, counted.best ?? clock);
  counted.last = last;
  sitting.at = Date.now();
  store("sessionStorage", KEY, sitting);
}

const lines = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".sitting")]);

/** @param {import("./game.js").Answer} [answer] */
function follow(answer) {
  if (game && !awaitedGame() && !offered) {
    const isSolo = game.id !== byId("picker").dataset.practice;
    const kind = [game.level, game.mode, board.columns, board.rows, game.mines].join();
    shown = isSolo ? { handle: game.handle, board: kind } : { handle: "", board: "" };
  }
  if (answer?.before.status !== "playing" && answer?.acknowledged.length) endIfLeft();
  if (answer) count(answer);
  const counted = sitting.boards[shown.board];
  for (const line of lines) {
    if (line.hidden !== !counted) line.hidden = !counted;
    if (!counted) continue;
    const [games, wins, best] = line.querySelectorAll("b");
    const { seconds = "" } = best.dataset;
    write(games, String(counted.games));
    write(wins, String(counted.wins));
    const time = counted.best === undefined ? "" : formatTime(counted.best, { exact: true });
    write(best, time ? seconds.replace("{time}", time) : "–");
  }
}

function endIfLeft() {
  if (Date.now() - sitting.at > BREAK_MS) sitting.boards = {};
}

endIfLeft();
follow();
onChange(follow);
