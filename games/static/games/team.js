// A board that others play too: its newest state, and what the player had seen of it at a move.

import { awaited, hold } from "./ahead.js";
import * as board from "./board.js";
import * as connection from "./connection.js";
import { awaitsDealt, changed, game, progress, teamwork } from "./game.js";

/**
 * @typedef {object} State As games/render/team.py writes it.
 * @property {string} id
 * @property {number} revision
 * @property {string} stamp
 * @property {string} status
 * @property {number} columns
 * @property {string} tiles One character for each.
 * @property {number | null} lives
 * @property {Record<string, [number, number | null, number, number, number]>} shares By seat.
 * @property {string} topic
 */

// A hand that is about to press cannot stop for what changes in this last moment.
const REACTION_MS = 200;
const HIDDEN = ".";

/** At first the one that the page came with, and shows already. @type {State | null} */
export let state = /** @type {import("./game.js").Receipt} */ (progress).team ?? null;

/** The server's tile for each character. @type {Map<string, board.Fragment>} */
const samples = new Map();
/** How the tiles that others changed had looked. @type {Map<number, { look: string, at: number }>} */
const changedByOthers = new Map();
let begunAt = -Infinity;
let pressedAt = Infinity;
/** The tile under the mouse, and since when. @type {{ tile: number | null, at: number }} */
let hovered = { tile: null, at: 0 };

export const asTeam = { follow, seenLook, viewFor };

/** A page that shows shared games calls it. @param {HTMLTemplateElement} template Every look. */
export function begin(template) {
  Object.assign(teamwork, asTeam);
  const { looks = "" } = template.dataset;
  for (const [place, tile] of [...template.content.children[0].children].entries()) {
    samples.set(looks[place], board.fragmentOf(tile));
  }
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, ({ timeStamp }) => (pressedAt = timeStamp), { capture: true });
  }
  addEventListener("pointermove", ({ target, pointerType, timeStamp }) => {
    const tile = pointerType === "mouse" ? board.tileOf(target) : null;
    if (tile !== hovered.tile) hovered = { tile, at: timeStamp };
  });
}

/** @param {number | string | undefined} seat */
export function shareOf(seat) {
  const [moves, lastTile, opened] = state?.shares[seat ?? ""] ?? [0, null, 0];
  return { moves, lastTile, opened };
}

/**
 * Put a state on the board, unless a newer one is there, and give the one that is.
 * @param {string | undefined} id Of the game that the page shows.
 * @param {State} [next]
 */
function show(id, next) {
  if (state?.id !== id) state = null;
  if (!next || (state && next.revision <= state.revision)) return state;
  if (!state) {
    board.blank({ columns: next.columns, rows: next.tiles.length / next.columns });
    changedByOthers.clear();
  }
  const at = performance.now();
  if (state?.status === "ready" && next.status !== "ready") begunAt = at;
  /** @type {Map<number, board.Fragment>} */
  const changes = new Map();
  for (let tile = 0; tile < next.tiles.length; tile++) {
    if (next.tiles[tile] === (state?.tiles[tile] ?? HIDDEN)) continue;
    changes.set(tile, /** @type {board.Fragment} */ (samples.get(next.tiles[tile])));
    const isOwn = awaited.has(tile) || board.look(tile) !== board.storedLook(tile);
    if (state && !isOwn) changedByOthers.set(tile, { look: board.look(tile), at });
  }
  board.store(changes);
  state = next;
  return state;
}

/** A reply may be older than what the team's topic has brought. @param {State} [told] */
function follow(told) {
  const shown = show(game?.id, told);
  if (!shown) return;
  progress.count = Math.max(progress.count, shareOf(game?.seat).moves);
  progress.lives = shown.lives ?? undefined;
  if (shown.status === progress.status) progress.stamp = shown.stamp;
}

/**
 * Take in what the others have done.
 * @param {State} told
 * @param {string} tilesAhead
 */
export function hear(told, tilesAhead) {
  if (told.id !== game?.id || awaitsDealt()) return;
  board.restore();
  follow(told);
  hold(tilesAhead);
  changed();
  // The clock and the verdict come with a reply.
  if (told.stamp !== progress.stamp && told.status !== progress.status) connection.sync();
}

/** A tile's look when the player decided on their last press. @param {number} tile */
function seenLook(tile) {
  const change = changedByOthers.get(tile);
  const decidedAt = Math.max(pressedAt - REACTION_MS, hovered.tile === null ? 0 : hovered.at);
  return change && change.at > decidedAt ? change.look : board.look(tile);
}

/**
 * What the server needs in order to make a move as the player meant it.
 * @param {import("./outbox.js").Action} action
 * @param {number} tile
 */
function viewFor(action, tile) {
  const isChord = action === "chord" && (awaited.has(tile) || /^\d$/.test(seenLook(tile)));
  const tiles = isChord ? board.around(tile).filter((near) => near !== null) : [];
  if (action !== "chord") tiles.push(tile);
  const flags = tiles.filter((each) => seenLook(each) === "flag");
  if (action === "flag") changedByOthers.delete(tile);
  return { flags, blind: state?.status === "ready" || begunAt > pressedAt };
}
