// The grid's elements: where a tile is, how it looks, and what the page changes on it.

import { byId, root } from "./page.js";

export const element = byId("board");

const samples = /** @type {HTMLTemplateElement} */ (byId("sample-tiles")).content.children;
const [hiddenSample, flagSample] = /** @type {HTMLElement[]} */ ([...samples]);

/** A tile as the server rendered it. @typedef {{ look: string, html: string }} Fragment */

/** @param {Element} tile @returns {Fragment} */
export const fragmentOf = (tile) => ({
  look: tile.getAttribute("data-tile") ?? "",
  html: tile.outerHTML,
});

/** What planting or lifting a flag makes of each look. @type {Record<string, Fragment?>} */
export const TOGGLED = { hidden: fragmentOf(flagSample), flag: fragmentOf(hiddenSample) };

export let columns = 0;
export let rows = 0;
export let cursor = 0;

/** What undoes each override, so that the server's own markup is what gets swapped. */
const undo = /** @type {(() => void)[]} */ ([]);
/** The tiles that show a move which is not answered yet, with the elements that they had before.
 * @type {Map<number, { shown: Fragment, stored: HTMLElement }>} */
const replaced = new Map();

/** @param {number} tile */
export const cell = (tile) =>
  /** @type {HTMLElement | undefined} */ (
    element.children[Math.floor(tile / columns)]?.children[tile % columns]
  );

/** @param {number} tile */
export const look = (tile) => cell(tile)?.dataset.tile ?? "";

/** Its look on the server's board. @param {number} tile */
export const storedLook = (tile) => replaced.get(tile)?.stored.dataset.tile ?? look(tile);

/** Whether it is a mine that cost a life, whose flag stays. @param {number} tile */
export const isHit = (tile) => cell(tile)?.dataset.hit !== undefined;

/** @param {string[]} looks */
export const count = (...looks) =>
  element.querySelectorAll(looks.map((name) => `[data-tile="${name}"]`).join()).length;

/** How many tiles of the server's board are not open. */
export function storedClosed() {
  const opened = [...replaced.values()].filter(({ shown }) => !(shown.look in TOGGLED));
  return count("hidden", "flag") + opened.length;
}

/** The tile that an event happened on. @param {EventTarget | null} target */
export function tileOf(target) {
  // A browser that translates the page may wrap a number in elements.
  const tile = target instanceof Element ? target.closest("[role=gridcell]") : null;
  const row = tile?.parentElement;
  if (!tile || row?.parentElement !== element) return null;
  const y = [...element.children].indexOf(row);
  return y * columns + [...row.children].indexOf(tile);
}

/** The eight places around a tile in reading order, with null for those off the board.
 * @param {number} tile */
export function around(tile) {
  return [0, 1, 2, 3, 5, 6, 7, 8].map((place) => {
    const x = (tile % columns) + (place % 3) - 1;
    const y = Math.floor(tile / columns) + Math.floor(place / 3) - 1;
    return x >= 0 && x < columns && y >= 0 && y < rows ? y * columns + x : null;
  });
}

/** What a screen reader calls a tile. @param {number} tile */
export const label = (tile) => cell(tile)?.getAttribute("aria-label") ?? look(tile);

/** @param {number} tile */
export function moveCursor(tile) {
  cursor = tile;
}

function measure() {
  const shape = [element.children[0].children.length, element.children.length];
  if (shape[0] === columns && shape[1] === rows) return;
  [columns, rows] = shape;
  cursor = 0;
  root.style.setProperty("--columns", String(columns));
  root.style.setProperty("--rows", String(rows));
  root.toggleAttribute("data-wide", columns > rows);
}

/** The grid as it is drawn: on an upright phone, phone.css turns a wide one a quarter clockwise. */
export function onScreen() {
  const isTurned = getComputedStyle(element).flexDirection === "row-reverse";
  const [across, down] = isTurned ? [rows, columns] : [columns, rows];
  const [column, row] = [cursor % columns, Math.floor(cursor / columns)];
  const [x, y] = isTurned ? [rows - 1 - row, column] : [column, row];
  /** @type {(x: number, y: number) => number | null} */
  const tileAt = (x, y) => {
    if (x < 0 || x >= across || y < 0 || y >= down) return null;
    return isTurned ? (rows - 1 - x) * columns + y : y * columns + x;
  };
  return { across, down, cursor: { x, y }, tileAt };
}

/** Show an untouched board until the server's arrives. @param {{columns: number, rows: number}} shape */
export function blank(shape) {
  replaced.clear();
  const row = element.children[0].cloneNode();
  for (let x = 0; x < shape.columns; x++) row.appendChild(hiddenSample.cloneNode());
  element.replaceChildren(...Array.from({ length: shape.rows }, () => row.cloneNode(true)));
  measure();
}

const AT_ONCE = { swapDelay: 0, settleDelay: 0 };

/** A reply's fragments, which apply to the server's board. @param {string} fragments */
export function swap(fragments) {
  showInstead(new Map());
  htmx.swap(root, fragments, { swapStyle: "none", ...AT_ONCE });
  measure();
}

/** Show these tiles, and the server's everywhere else. @param {Map<number, Fragment>} changes */
export function showInstead(changes) {
  for (const [tile, { shown, stored }] of replaced) {
    if (changes.get(tile) === shown) continue;
    cell(tile)?.replaceWith(stored);
    replaced.delete(tile);
  }
  const fresh = [...changes].filter(([tile]) => !replaced.has(tile)).sort(([a], [b]) => b - a);
  // Tiles side by side go in with one swap, because each swap has a cost of its own.
  let html = "";
  for (const [index, [tile, shown]] of fresh.entries()) {
    const stored = /** @type {HTMLElement} */ (cell(tile));
    replaced.set(tile, { shown, stored });
    html = shown.html + html;
    if (tile % columns && fresh[index + 1]?.[0] === tile - 1) {
      stored.remove();
    } else {
      htmx.swap(stored, html, { swapStyle: "outerHTML", ...AT_ONCE });
      html = "";
    }
  }
}

/** Change these tiles of the server's board. @param {Map<number, Fragment>} changes */
export function store(changes) {
  showInstead(new Map());
  showInstead(changes);
  replaced.clear();
}

/**
 * Set an attribute of a tile until the next `restore`.
 * @param {number} tile
 * @param {string} attribute
 * @param {string | null} value
 */
export function override(tile, attribute, value) {
  const target = cell(tile);
  if (!target) return;
  /** @param {string | null} to */
  const set = (to) =>
    to === null ? target.removeAttribute(attribute) : target.setAttribute(attribute, to);
  const before = target.getAttribute(attribute);
  undo.push(() => set(before));
  set(value);
}

export function restore() {
  while (undo.length) undo.pop()?.();
}

export function showCursor() {
  const id = `tile-${cursor}`;
  override(cursor, "id", id);
  if (element.getAttribute("aria-activedescendant") !== id) {
    element.setAttribute("aria-activedescendant", id);
  }
}

// htmx would send a clean-up event to each tile that it removes, and tiles hold nothing of htmx's.
element.addEventListener("htmx:oobBeforeSwap", ({ target }) => {
  /** @type {Element} */ (target).replaceChildren();
});

measure();
