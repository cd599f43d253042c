// Question marks: notes on hidden tiles, kept in this browser. The server and the rules ignore them.

import { load, store } from "../site/site.js";
import * as board from "./board.js";
import { changed, handle, move, seenLook, takesMoves } from "./game.js";
import { root, say, text } from "./page.js";
import { preferences } from "./preferences.js";

// One game's notes for each of /play/, /daily/ and /races/, so that old ones do not pile up.
const KEY = `questions:${root.dataset.player}:${location.pathname.split("/")[1]}`;
const NONE = { game: "", tiles: /** @type {number[]} */ ([]) };

let notes = load("localStorage", KEY, NONE);

const noted = () => (preferences.questionMarks && notes.game === handle() ? notes.tiles : []);

/** @param {number} tile */
export const hasQuestion = (tile) => board.look(tile) === "hidden" && noted().includes(tile);

/** A flag, then a question mark for those who want them, then neither. @param {number} tile */
export function cycleFlag(tile) {
  if (!takesMoves()) return;
  if (board.isHit(tile)) return say(text("flagStays"));
  const hadQuestion = hasQuestion(tile);
  if (preferences.questionMarks && (hadQuestion || seenLook(tile) === "flag")) {
    const others = noted().filter((other) => other !== tile && hasQuestion(other));
    notes = { game: handle(), tiles: hadQuestion ? others : [...others, tile] };
    store("localStorage", KEY, notes);
  }
  if (!hadQuestion) return move("flag", tile);
  board.moveCursor(tile);
  changed();
  say(text("questionRemoved"));
}

export function showQuestions() {
  for (const tile of noted()) {
    if (board.look(tile) !== "hidden") continue;
    board.override(tile, "data-question", "");
    board.override(tile, "aria-label", text("questionMark"));
  }
}

addEventListener("storage", ({ key }) => {
  if (key !== KEY) return;
  notes = load("localStorage", KEY, NONE);
  changed();
});
