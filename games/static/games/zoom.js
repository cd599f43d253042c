// How large the tiles are, and which are in view. The style sheets work out the size at which the
// whole board fits; a pinch or the zoom button chooses another, which is kept for each size of board.

import { load, store } from "../site/site.js";
import * as board from "./board.js";
import { isOver, onChange } from "./game.js";
import { byId, root } from "./page.js";

const WHOLE = 0;
// Sizes of a tile, in pixels.
const [SMALLEST_PLAYABLE, LARGE_ENOUGH, FINGER, LARGEST] = [12, 36, 40, 72];
const KEY = "zoom";

const [card, scroller, button] = ["board-card", "scroller", "zoom"].map(byId);

/** The tile size last chosen, by the board's shape. @type {Record<string, number>} */
let choices = load("localStorage", KEY, {});
let shape = "";
/** @type {{ distance: number, size: number, spot: Point } | null} */
let pinch = null;

/** @typedef {{ x: number, y: number }} Point */

/** @param {Element} element @param {string} property */
const pixels = (element, property) =>
  Number.parseFloat(getComputedStyle(element).getPropertyValue(property));
const tileSize = () => pixels(board.cell(0) ?? board.element, "width");
const wholeSize = () => pixels(byId("whole-tile"), "width");
const canZoom = () => button.offsetParent !== null;
const fingerSize = () => Math.max(pixels(card, "--preferred-tile") || 0, FINGER);

/** @param {number | undefined} size Without one, the style sheets decide. */
function setSize(size) {
  if (size === undefined) card.style.removeProperty("--zoomed-tile");
  else card.style.setProperty("--zoomed-tile", `max(${size}px, var(--whole-tile))`);
  const isZoomed = tileSize() > wholeSize();
  button.classList.toggle("zoomed", isZoomed);
  button.setAttribute("aria-disabled", String(!isZoomed && wholeSize() >= LARGE_ENOUGH));
}

function applyChoice() {
  const usual = wholeSize() < SMALLEST_PLAYABLE ? FINGER : WHOLE;
  const unchosen = root.dataset.tileSize === "fit" ? usual : undefined;
  setSize(canZoom() ? (choices[shape] ?? unchosen) : undefined);
}

/** @param {number} size */
function choose(size) {
  choices = { ...load("localStorage", KEY, {}), [shape]: size > wholeSize() ? size : WHOLE };
  store("localStorage", KEY, choices);
  applyChoice();
}

/** @param {Element} element */
function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** What lies at a point of the screen, in tiles from the board's corner. @param {Point} point */
function spotAt({ x, y }) {
  const corner = board.element.getBoundingClientRect();
  return { x: (x - corner.x) / tileSize(), y: (y - corner.y) / tileSize() };
}

/** Scroll a spot of the board to a point of the screen. @param {Point} spot @param {Point} point */
function bring(spot, point) {
  const now = spotAt(point);
  scroller.scrollBy((spot.x - now.x) * tileSize(), (spot.y - now.y) * tileSize());
}

/**
 * Bring tiles into view together, by the least scrolling. If they lie too far apart for that, the
 * board shrinks until the next game.
 * @param {Element[]} tiles
 */
export function show(tiles) {
  if (!tiles.length) return;
  const spots = tiles.map((tile) => spotAt(centreOf(tile)));
  // Half a tile to each edge, and one more tile, whose number may be the reason.
  const [[left, right], [top, bottom]] = /** @type {const} */ (["x", "y"]).map((axis) => {
    const places = spots.map((spot) => spot[axis]);
    return [Math.min(...places) - 1.5, Math.max(...places) + 1.5];
  });
  const { clientWidth: width, clientHeight: height } = scroller;
  const [across, down] = [scroller.scrollWidth > width, scroller.scrollHeight > height];
  const fitting = Math.min(
    across ? width / (right - left - 1) : Infinity,
    down ? height / (bottom - top - 1) : Infinity,
  );
  if (canZoom() && fitting < tileSize()) {
    card.style.setProperty("--zoomed-tile", `${Math.floor(fitting)}px`);
  }
  /** @type {(now: number, from: number, to: number, room: number) => number} */
  const nearest = (now, from, to, room) => {
    const [least, most] = [to * tileSize() - room, from * tileSize()];
    return least > most ? (least + most) / 2 : Math.min(Math.max(now, least), most);
  };
  scroller.scrollTo({
    left: nearest(scroller.scrollLeft, left, right, scroller.clientWidth),
    top: nearest(scroller.scrollTop, top, bottom, scroller.clientHeight),
    behavior: matchMedia("(prefers-reduced-motion)").matches ? "instant" : "smooth",
  });
}

/** Keep the last move in the middle, or before any, the middle of the board. */
function centre() {
  const middle = (board.cursor && board.cell(board.cursor)) || board.element;
  bring(spotAt(centreOf(middle)), centreOf(scroller));
}

button.addEventListener("click", () => {
  if (button.getAttribute("aria-disabled") === "true") return;
  choose(button.classList.contains("zoomed") ? WHOLE : fingerSize());
  centre();
});

/** @param {TouchList} fingers */
function span({ 0: a, 1: b }) {
  return {
    distance: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1,
    middle: { x: (a.clientX + b.clientX) / 2, y: (a.clientY + b.clientY) / 2 },
  };
}

/** Touch events, since pointer events stop once the browser pans. @param {TouchEvent} event */
function followFingers(event) {
  const fingers = event.touches;
  const isOnBoard = (/** @type {Touch} */ { target }) =>
    target instanceof Node && (scroller.contains(target) || !target.isConnected);
  if (fingers.length !== 2 || ![...fingers].every(isOnBoard) || isPageZoomed() || !canZoom()) {
    if (pinch && tileSize() !== pinch.size) {
      const [point, spot] = [centreOf(scroller), spotAt(centreOf(scroller))];
      choose(Math.round(tileSize()));
      bring(spot, point);
    }
    pinch = null;
    return;
  }
  const { distance, middle } = span(fingers);
  if (!pinch || event.type !== "touchmove") {
    pinch = { distance, size: tileSize(), spot: spotAt(middle) };
    return;
  }
  if (event.cancelable) event.preventDefault();
  setSize(Math.min((pinch.size * distance) / pinch.distance, LARGEST));
  bring(pinch.spot, middle);
}
for (const type of /** @type {const} */ (["touchstart", "touchmove", "touchend", "touchcancel"])) {
  scroller.addEventListener(type, followFingers, { passive: type !== "touchmove" });
}

const isPageZoomed = () => (visualViewport?.scale ?? 1) > 1.01;
visualViewport?.addEventListener("resize", () => {
  scroller.classList.toggle("page-is-zoomed", isPageZoomed());
});

byId("preferences-form").addEventListener("change", ({ target }) => {
  if (/** @type {HTMLSelectElement} */ (target).name !== "tile_size") return;
  choices = {};
  store("localStorage", KEY, choices);
  applyChoice();
});

let wasUpright = innerHeight > innerWidth;
addEventListener("resize", () => {
  applyChoice();
  if (wasUpright !== innerHeight > innerWidth) centre();
  wasUpright = innerHeight > innerWidth;
});

// Measures only for a new board, so that a move costs no layout.
let wasOver = false;
function followGame() {
  const now = `${board.columns}x${board.rows}`;
  const isNew = now !== shape || (wasOver && !isOver());
  [shape, wasOver] = [now, isOver()];
  if (isNew) applyChoice();
}
onChange(followGame);
followGame();
