// Keeps every [data-live] element current: by a socket, or by polling while there is none.

const POLL_MS = 10_000;
const CONNECT_MS = 10_000;
// The server sends something at least every 10 seconds.
const SILENCE_MS = 25_000;
const RETRY_MS = { first: 250, usual: 1500, blocked: 15_000 };
const TRIES_UNTIL_BLOCKED = 60;
const FOCUSABLE = "a[href], button, input, select, textarea, summary, [tabindex]";

/** @typedef {{topic: string, html?: string, shown?: string, at: number}} Region */
/** @type {Map<HTMLElement, Region>} */
const regions = new Map();
/** @type {WebSocket | null} */
let socket = null;
/** @type {Node | null} */
let pressed = null;
let failures = 0;
let socketTimer = 0;
let scanTimer = 0;

const isOpen = () => socket?.readyState === WebSocket.OPEN;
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
    regions.set(element, { topic: element.dataset.live ?? "", at: performance.now() });
    changed = true;
  }
  if (!changed) return;
  if (isOpen()) watch();
  else connect();
}

function watch() {
  socket?.send(JSON.stringify({ watch: topicsOf(regions.values()) }));
}

function connect() {
  if (socket || !regions.size) return;
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/live/`);
  socket.onopen = watch;
  socket.onclose = reconnect;
  socket.onmessage = ({ data }) => {
    const news = JSON.parse(data);
    failures = news.error ? TRIES_UNTIL_BLOCKED : 0;
    after(SILENCE_MS, reconnect);
    receive(news, performance.now());
  };
  after(CONNECT_MS, reconnect);
}

function disconnect() {
  clearTimeout(socketTimer);
  if (!socket) return;
  // A dead socket can take minutes to report that it has closed.
  socket.onopen = socket.onclose = socket.onmessage = null;
  socket.close();
  socket = null;
}

function reconnect() {
  disconnect();
  const usual = Math.min(RETRY_MS.first * 2 ** failures, RETRY_MS.usual);
  const wait = failures++ < TRIES_UNTIL_BLOCKED ? usual : RETRY_MS.blocked;
  // Pages that lost the server together should not come back together.
  after(wait * (0.5 + Math.random() / 2), connect);
}

/** @param {number} ms @param {() => void} action */
function after(ms, action) {
  clearTimeout(socketTimer);
  socketTimer = setTimeout(action, ms);
}

/** @type {WeakMap<Region, number>} */
const polledAt = new WeakMap();

async function poll() {
  if (document.hidden) return;
  const now = performance.now();
  const due = [];
  for (const [element, region] of regions) {
    const own = Number(element.dataset.pollSeconds) * 1000 || Infinity;
    const socketless = Number(element.dataset.socketlessSeconds) * 1000 || POLL_MS;
    const every = Math.min(own, isOpen() ? Infinity : socketless);
    if (now - Math.max(region.at, polledAt.get(region) ?? 0) < every) continue;
    polledAt.set(region, now);
    due.push(region);
  }
  if (!due.length) return;
  const query = new URLSearchParams(topicsOf(due).map((topic) => ["topic", topic]));
  const news = await fetch(`/live/?${query}`, { redirect: "manual" })
    .then((response) => response.json())
    .catch(() => ({}));
  receive(news, now);
}

/** @param {Record<string, string>} news @param {number} at No later than when it was read. */
function receive(news, at) {
  for (const [element, region] of regions) {
    if (!(region.topic in news) || at < region.at) continue;
    region.html = news[region.topic];
    region.at = at;
    show(element, region);
  }
}

/** @param {HTMLElement} element @param {Region} region */
function show(element, region) {
  // Replacing a button between its press and its release would lose the click.
  if (region.html === undefined || region.html === region.shown || element.contains(pressed))
    return;
  const template = document.createElement("template");
  template.innerHTML = region.shown = region.html;
  if (template.innerHTML === element.innerHTML) return;
  keepingFocus(element, () => element.replaceChildren(template.content));
  htmx.process(element);
  element.dispatchEvent(new CustomEvent("live:updated", { bubbles: true }));
  scan();
}

/** @param {HTMLElement} element @param {() => void} replace */
function keepingFocus(element, replace) {
  const controls = () => /** @type {HTMLElement[]} */ ([...element.querySelectorAll(FOCUSABLE)]);
  const name = (/** @type {HTMLElement} */ control) =>
    control.id || control.getAttribute("href") || control.outerHTML;
  const before = controls();
  const place = before.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  replace();
  const focused = before[place];
  if (!focused) return;
  const now = controls();
  // Its neighbour would be a surprise to press, so a control that has gone leaves it to the region.
  const same = [now[place], ...now].find((control) => control && name(control) === name(focused));
  if (!same) element.tabIndex = -1;
  (same ?? element).focus({ preventScroll: true });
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
addEventListener("htmx:load", () => {
  clearTimeout(scanTimer);
  scanTimer = setTimeout(scan);
});
// An open socket would keep the page out of the browser's back and forward cache.
addEventListener("pagehide", disconnect);
for (const back of ["pageshow", "online", "visibilitychange"]) {
  addEventListener(back, () => document.hidden || connect());
}
setInterval(poll, 250);
scan();
