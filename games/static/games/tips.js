// Three tips for a first-timer. Each shows when the board first gives it a use, and never again.

import { load, store } from "../site/site.js";
import * as board from "./board.js";
import { onChange, progress } from "./game.js";
import { byId, lastPressWasTouch, write } from "./page.js";

const KEY = "tips-shown";
// A tip stays for this many moves, unless the player has followed it.
const MOVES = 3;

const element = byId("first-tip");

/** Whether some open number has a closed tile beside it that is not flagged, and passes `test`.
 * @param {(mines: number, flags: number, hidden: number) => boolean} test */
function someNumber(test) {
  for (let tile = 0; tile < board.columns * board.rows; tile++) {
    const mines = Number(board.look(tile));
    if (!mines) continue;
    const looks = board.around(tile).map((each) => (each === null ? "" : board.look(each)));
    const count = (/** @type {string} */ name) => looks.filter((look) => look === name).length;
    if (count("hidden") && test(mines, count("flag"), count("hidden"))) return true;
  }
  return false;
}

/** @type {Record<string, () => boolean>} */
const IS_OF_USE = {
  number: () => someNumber(() => true),
  flag: () => someNumber((mines, flags, hidden) => flags + hidden === mines),
  chord: () => someNumber((mines, flags) => flags === mines),
};

let shownAt = 0;
let showing = "";

/** @param {string} name */
function show(name) {
  showing = name;
  shownAt = progress.count;
  const { [name]: words = "", [`${name}ByTouch`]: byTouch = words } = element.dataset;
  write(element, lastPressWasTouch ? byTouch : words);
}

onChange((answer) => {
  if (progress.status !== "playing") return show("");
  if (!answer?.isShown || progress.count === answer.before.count) return;
  /** Read each time, because another tab may have shown one. @type {string[]} */
  const shown = load("localStorage", KEY, []);
  const next = Object.keys(IS_OF_USE).find((name) => !shown.includes(name) && IS_OF_USE[name]());
  const isFollowed = showing !== "flag" || board.count("flag") > 0;
  const isOld = progress.count >= shownAt + MOVES;
  if (next && (isFollowed || isOld)) {
    store("localStorage", KEY, [...shown, next]);
    show(next);
  } else if (isOld) show("");
});
