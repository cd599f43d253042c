// A lesson's board. It is played like any other, and after each move the server says how it went.

import "../games/main.js";
import * as board from "../games/board.js";
import { draw } from "../games/display.js";
import { game, isOver, onChange, progress, waitingMoves } from "../games/game.js";
import * as outbox from "../games/outbox.js";
import { byId, request } from "../games/page.js";
import { show } from "../games/zoom.js";

const [feedback, hintButton] = ["feedback", "get-hint"].map(byId);
const id = game?.id ?? "";

/** The moves that the feedback has covered. After a reload, the last is judged again. */
let judged = progress.count - 1;
let wantsHint = false;
/** The moves that the request on its way is about. @type {number | null} */
let asked = null;

const isCurrent = () => asked === progress.count && !outbox.steps.length;

// One request at a time, and none while moves wait, so that it is about the board on show.
async function ask() {
  if (asked !== null || outbox.steps.length || (judged === progress.count && !wantsHint)) return;
  const values = { game: id, since: Math.max(judged, 0), ...(wantsHint && { hint: "" }) };
  asked = progress.count;
  wantsHint = false;
  await request("post", feedback, { target: feedback, values });
  if (isCurrent()) judged = asked;
  asked = null;
  ask();
}

feedback.addEventListener("htmx:beforeSwap", (event) => isCurrent() || event.preventDefault());
feedback.addEventListener("htmx:afterSettle", () => {
  byId("panel").scrollTop = 0;
  show([...board.element.querySelectorAll("[data-mark], [data-reason]")]);
});
addEventListener("online", () => {
  judged = Math.min(judged, progress.count - 1);
  ask();
});

hintButton.addEventListener("click", () => {
  if (isOver()) return;
  wantsHint = true;
  board.element.focus({ preventScroll: true });
  ask();
});

function update() {
  // Another tab has gone on to the next board.
  if (game?.id !== id) return location.reload();
  hintButton.setAttribute("aria-disabled", String(isOver()));
  if (waitingMoves().length && feedback.querySelector("[data-marks], [data-mark-tile]")) {
    feedback.replaceChildren();
    draw();
  }
  ask();
}

onChange(update);
update();
