// Each player's mark: on their last move, and on the tile under their mouse.

import * as board from "../games/board.js";
import { socket } from "../games/connection.js";
import { draw } from "../games/display.js";
import { game, takesMoves } from "../games/game.js";
import { byId } from "../games/page.js";
import { markers } from "../games/preview.js";
import * as team from "../games/team.js";

const SEND_EVERY_MS = 110;
// The word that a pointer has left can be lost.
const FADE_MS = 5000;

/** By seat. @type {Map<string, { tile: number, timer: number }>} */
const pointers = new Map();
/** @type {number | null} */
let pointed = null;
/** @type {number | null} */
let sent = null;
let sendTimer = 0;

function send() {
  sendTimer = 0;
  if (pointed === sent || !socket?.isOpen) return;
  sent = pointed;
  socket.send(`point:${sent ?? ""}`);
  sendTimer = setTimeout(send, SEND_EVERY_MS);
}

/** @param {number | null} tile */
function pointAt(tile) {
  pointed = takesMoves() ? tile : null;
  if (!sendTimer) send();
}

board.element.addEventListener("pointermove", ({ target, pointerType }) => {
  if (pointerType === "mouse") pointAt(board.tileOf(target));
});
board.element.addEventListener("pointerleave", () => pointAt(null));

/** @param {string} seat @param {number | null} tile */
function movePointer(seat, tile) {
  clearTimeout(pointers.get(seat)?.timer);
  pointers.delete(seat);
  if (tile === null || Number(seat) === game?.seat) return;
  const fade = () => pointers.delete(seat) && draw();
  pointers.set(seat, { tile, timer: setTimeout(fade, FADE_MS) });
}

byId("team-news").addEventListener("live:notes", (event) => {
  const { detail } = /** @type {CustomEvent<Record<string, number | null>>} */ (event);
  for (const [seat, tile] of Object.entries(detail)) movePointer(seat, tile);
  draw();
});

/**
 * A later mark on a tile takes the place of an earlier one.
 * @param {string} seat
 * @param {number | null} tile
 * @param {string} kind
 * @returns {import("../games/marks.js").Mark[]}
 */
function marksOf(seat, tile, kind) {
  const badge = document.querySelector(`#shares li[data-player][data-seat="${seat}"] .seat`);
  if (tile === null || !(badge instanceof HTMLElement)) return [];
  return [
    [tile, "data-by", badge.dataset.by ?? ""],
    [tile, "data-colour", badge.dataset.colour ?? ""],
    [tile, "data-doing", kind],
  ];
}

markers.push(() => [
  ...Object.keys(team.state?.shares ?? {}).flatMap((seat) =>
    marksOf(seat, team.shareOf(seat).lastTile, "moved"),
  ),
  ...[...pointers].flatMap(([seat, { tile }]) => marksOf(seat, tile, "pointing")),
]);
byId("contest").addEventListener("live:updated", draw);
draw();
