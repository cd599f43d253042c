// Keeps every [data-live] element current: by a socket, or by polling while there is none.

import { followRows, markOwnRows } from "./rows.js";
import { Socket } from "./socket.js";

const POLL_MS = 10_000;
// The server sends something at least every 10 seconds.
const SILENCE_MS = 25_000;
const FOCUSABLE = "a[href], button, input, select, textarea, summary, [tabindex]";

/** @typedef {{topic: string, html?: string, shown: string, at: number, polledAt?: number}} Region */
/** @type {Map<HTMLElement, Region>} */
const regions = new Map();
/** @type {Socket | null} */
let socket = null;
/** @type {Node | null} */
let pressed = null;
/** A row that had the focus and has left its list, perhaps for another of the same ranking.
 * @type {{ name: string, ranking: string, holder: HTMLElement } | null} */
let moved = null;
let scanTimer = 0;
let heardAt = performance.now();
let hasPollFailed = false;

const topicsOf = (/** @type {Iterable<Region>} */ some) => [
  ...new Set([...some].map(({ topic }) => topic)),
];

function scan() {
  let changed = false;
  for (const element of regions.keys()) {
    if (!element.isConnected) changed = regions.delete(element);
  }
  for (const element of document.querySelectorAll("[data-live]")) {
    if (!(element instanceof HTMLElement) || regions.has(element)) continue;
    const topic = element.dataset.live ?? "";
    regions.set(element, { topic, shown: element.innerHTML, at: performance.now() });
    changed = true;
  }
  markOwnRows(document);
  if (!changed) return;
  socket ??= new Socket("/ws/live/", { opened: watch, received, silenceMs: SILENCE_MS });
  if (socket.isOpen) watch();
}

function watch() {
  socket?.send(JSON.stringify({ watch: topicsOf(regions.values()) }));
}

/** @param {string} message */
function received(message) {
  const news = JSON.parse(message);
  if (news.error) return false;
  heardAt = performance.now();
  hasPollFailed = false;
  update(news, heardAt);
  for (const [element, { topic }] of regions) {
    const detail = news.notes?.[topic];
    if (detail) element.dispatchEvent(new CustomEvent("live:notes", { bubbles: true, detail }));
  }
  return true;
}

async function poll() {
  if (document.hidden) return;
  const now = performance.now();
  const isOutOfTouch = hasPollFailed || now - heardAt > SILENCE_MS;
  document.documentElement.toggleAttribute("data-out-of-touch", isOutOfTouch);
  const due = [];
  for (const [element, region] of regions) {
    const own = Number(element.dataset.pollSeconds) * 1000 || Infinity;
    const socketless = Number(element.dataset.socketlessSeconds) * 1000 || POLL_MS;
    const every = Math.min(own, socket?.isOpen ? Infinity : socketless);
    if (now - Math.max(region.at, region.polledAt ?? 0) < every) continue;
    region.polledAt = now;
    due.push(region);
  }
  if (!due.length) return;
  const query = new URLSearchParams(topicsOf(due).map((topic) => ["topic", topic]));
  const news = await fetch(`/live/?${query}`, { redirect: "manual" })
    .then((response) => response.json())
    .catch(() => null);
  hasPollFailed = !news && heardAt < now;
  update(news ?? {}, now);
}

/** @param {Record<string, string>} news @param {number} at No later than when it was read. */
function update(news, at) {
  for (const [element, region] of regions) {
    if (!(region.topic in news) || at < region.at) continue;
    region.html = news[region.topic];
    region.at = at;
    heardAt = Math.max(heardAt, at);
    show(element, region);
  }
}

/** @param {HTMLElement} element @param {Region} region */
function show(element, region) {
  // Replacing a button between its press and its release would lose the click.
  if (region.html === undefined || element.contains(pressed)) return;
  const template = document.createElement("template");
  template.innerHTML = region.html;
  region.html = undefined;
  // Scripts add to what is shown, so it is compared as it came.
  if (template.innerHTML === region.shown) return;
  region.shown = template.innerHTML;
  const settle = steady(element);
  element.replaceChildren(template.content);
  settle(element);
  htmx.process(element);
  element.dispatchEvent(new CustomEvent("live:updated", { bubbles: true }));
  scan();
}

const controls = (/** @type {Element} */ parent) =>
  /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(FOCUSABLE)]);
const name = (/** @type {Element} */ control) =>
  control.id || control.getAttribute("href") || control.outerHTML;

/**
 * Keeps the reader's focus through a change to an element, and shows how its rows moved.
 * @param {HTMLElement} element
 * @returns {(changed: HTMLElement) => void} Call it afterwards, with the element or its successor.
 */
function steady(element) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  const place = controls(element).indexOf(/** @type {HTMLElement} */ (focused));
  const ranking = focused?.closest("[data-ranking]")?.getAttribute("data-ranking");
  const showRows = followRows(element);

  return (changed) => {
    if (focused && !focused.isConnected) {
      const now = controls(changed);
      // Its neighbour would be a surprise to press, so one that has gone leaves it to the region.
      const same = [now[place], ...now].find((each) => each && name(each) === name(focused));
      if (!same) changed.tabIndex = -1;
      (same ?? changed).focus({ preventScroll: true });
      moved = !same && ranking ? { name: name(focused), ranking, holder: changed } : null;
    }
    followMovedRow();
    showRows(changed);
  };
}

function followMovedRow() {
  if (moved?.holder !== document.activeElement) return;
  const lists = [...document.querySelectorAll(`[data-ranking="${moved.ranking}"]`)];
  const same = lists.flatMap(controls).find((each) => name(each) === moved?.name);
  same?.focus({ preventScroll: true });
}

function release() {
  if (!pressed) return;
  pressed = null;
  for (const [element, region] of regions) show(element, region);
}

addEventListener("pointerdown", ({ target, button }) => {
  pressed =
    button === 0 && target instanceof Element && target.closest("[data-live]") ? target : null;
});
// The click follows the release, a moment later on a touch screen.
for (const end of ["pointerup", "pointercancel", "blur"]) {
  addEventListener(end, () => pressed && setTimeout(release, 50));
}
// An element with data-steady and an id gets the same care when htmx swaps it.
addEventListener("htmx:beforeSwap", (event) => {
  const { target, shouldSwap } = /** @type {CustomEvent} */ (event).detail;
  if (!shouldSwap || !target.matches("[data-steady]")) return;
  const settle = steady(target);
  const swapped = () => settle(document.getElementById(target.id) ?? target);
  addEventListener("htmx:afterSwap", swapped, { once: true });
});
addEventListener("htmx:load", () => {
  clearTimeout(scanTimer);
  scanTimer = setTimeout(scan);
});
setInterval(poll, 250);
scan();
