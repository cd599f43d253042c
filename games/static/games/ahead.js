// Shows what moves do before the server has answered them. It sends ahead the tiles that the open
// numbers prove safe, and they wait here, outside the document, until they are clicked.

import * as board from "./board.js";

/**
 * @typedef {import("./outbox.js").Step} Step
 * @typedef {import("./board.js").Fragment} Fragment
 * @typedef {(tile: number) => string} Looks
 */

export const START_TAG = "<template data-ahead>";

/** What a click on each tile opens: itself, or a whole opening.
 * @type {Map<number, Map<number, Fragment>>} */
const held = new Map();
let heldFor = "";

/** The reveals and chords whose result only the server knows. @type {Step[]} */
export let unsure = [];
/** The hidden tiles that those reveal. @type {Set<number>} */
export const awaited = new Set();
/** The moves that have opened tiles here, before their answer. @type {WeakSet<Step>} */
export const openers = new WeakSet();

/** Drop what is held, and hold tiles for this game from now on. @param {string} handle */
export function holdFor(handle) {
  held.clear();
  heldFor = handle;
}

/** @param {string} html A template of tiles, or nothing. */
export function hold(html) {
  if (!html) return;
  const holder = document.createElement("div");
  holder.innerHTML = html;
  for (const sent of /** @type {HTMLTemplateElement} */ (holder.firstChild).content.children) {
    const cells = sent.hasAttribute("data-opening") ? [...sent.children] : [sent];
    const together = new Map(cells.map(read));
    for (const [tile, fragment] of together) {
      held.set(tile, fragment.look === "0" ? together : new Map([[tile, fragment]]));
    }
  }
}

/** @param {Element} cell @returns {[number, Fragment]} */
function read(cell) {
  const tile = Number(cell.getAttribute("data-at"));
  cell.removeAttribute("data-at");
  return [tile, board.fragmentOf(cell)];
}

/**
 * Make the board show these moves on top of the server's, and give those whose result is certain.
 * @param {string} handle
 * @param {Step[]} moves
 * @param {number} mines
 */
export function show(handle, moves, mines) {
  if (handle !== heldFor) holdFor(handle);
  /** @type {Map<number, Fragment>} */
  const changes = new Map();
  /** @type {Looks} */
  const look = (tile) => changes.get(tile)?.look ?? board.storedLook(tile);
  const certain = [];
  let safeLeft = moves.length && board.storedClosed() - mines;
  unsure = [];
  awaited.clear();
  for (const move of moves) {
    const { action, tile = 0, flags } = move;
    if (action === "flag") {
      const isDone = flags && flags.includes(tile) === (look(tile) === "hidden");
      const toggled = isDone ? null : board.TOGGLED[look(tile)];
      if (toggled && !awaited.has(tile) && !board.isHit(tile)) changes.set(tile, toggled);
    } else {
      // A move that is not sure may end the game, and then those after it are never made.
      let opened = unsure.length || move.blind ? null : openedBy(move, look);
      const count = new Map(opened).size;
      // The last tile comes with the verdict: a cleared board would claim a win that is not stored.
      if (count === safeLeft) opened = null;
      safeLeft -= count;
      for (const [each, fragment] of opened ?? []) changes.set(each, fragment);
      if (opened?.length) openers.add(move);
      if (!opened) unsure.push(move);
      if (!opened && action === "reveal" && look(tile) === "hidden") awaited.add(tile);
    }
    if (!unsure.length) certain.push(move);
  }
  board.showInstead(changes);
  return certain;
}

/**
 * The tiles that a reveal or a chord opens, or null if there is any doubt.
 * @param {Step} move
 * @param {Looks} look
 */
function openedBy({ action, tile = 0, flags }, look) {
  if (action === "reveal" && flags?.includes(tile)) return [];
  const opened = [];
  for (const target of action === "chord" ? chorded(tile, look, flags) : [tile]) {
    if (look(target) !== "hidden") continue;
    const together = held.get(target);
    if (!together) return null;
    for (const [each, fragment] of together) {
      if (look(each) === "hidden") opened.push(/** @type {const} */ ([each, fragment]));
      // A flag stops an opening, or has stopped it before. Only the server knows where.
      else if (look(each) === "flag" || fragment.look === "0") return null;
    }
  }
  return opened;
}

/** @param {number} tile @param {Looks} look @param {number[]} [seen] Only these flags count. */
function chorded(tile, look, seen) {
  const around = board.around(tile).filter((near) => near !== null);
  const flags = (seen ?? around).filter((near) => look(near) === "flag").length;
  if (seen && flags < seen.length) return [];
  return flags && look(tile) === String(flags) ? around : [];
}
