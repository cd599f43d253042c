// The second half of a double tap or click does nothing to whatever the first brought up: a board,
// a dialog, another button, or the next page.

import { load, store } from "./site.js";

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PIXELS = 40;
const PAGE_LOAD_MS = 3000;
const CONTROLS = "a, button, label, summary, input, select, [role=grid]";

/** The last press that counted. */
let first = load("sessionStorage", "last-press", { control: "", x: 0, y: 0, at: 0 });
// Nobody can have aimed at a page that has only just appeared, however long it took to load.
if (Date.now() - first.at < PAGE_LOAD_MS) first.at = Date.now();
let isMouse = true;
let isIgnoring = false;

/** The same for a control that is rendered again, and not for one that now does something else.
 * @param {EventTarget | null} target */
function controlOf(target) {
  const control = target instanceof Element ? target.closest(CONTROLS) : null;
  if (!control) return "";
  if (control.matches("[role=grid], [data-toggles]")) return control.id;
  return `${control.tagName} ${control.id} ${control.getAttribute("aria-pressed")} ${control.textContent}`;
}

/** @param {MouseEvent} event */
function isSecondHalf({ detail, clientX, clientY }) {
  const { x, y, at } = first;
  const isNear = Math.hypot(clientX - x, clientY - y) <= DOUBLE_TAP_PIXELS;
  // The system counts a mouse's clicks, at the speed that its user has set.
  return isMouse ? detail > 1 : isNear && Math.abs(Date.now() - at) <= DOUBLE_TAP_MS;
}

/** @param {MouseEvent} event */
function press(event) {
  const control = controlOf(event.target);
  isIgnoring =
    first.control !== "" &&
    control !== first.control &&
    isSecondHalf(event) &&
    controlOf(document.elementFromPoint(first.x, first.y)) !== first.control;
  if (!isIgnoring) first = { control, x: event.clientX, y: event.clientY, at: Date.now() };
}

/** @param {MouseEvent} event */
function filter(event) {
  if (event.type === "pointerdown") {
    isMouse = /** @type {PointerEvent} */ (event).pointerType === "mouse";
    isIgnoring = false;
  }
  if (event.type === (isMouse ? "mousedown" : "pointerdown")) press(event);
  if (event.type === "pointerup" && !isIgnoring) first.at = Date.now();
  // A click without a count comes from a key or a screen reader.
  if (!isIgnoring || (event.type === "click" && !event.detail)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

for (const type of /** @type {const} */ (["pointerdown", "pointerup", "mousedown", "click"])) {
  addEventListener(type, filter, { capture: true });
}
addEventListener("pagehide", () => store("sessionStorage", "last-press", first));
