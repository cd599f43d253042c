// Keeps a contest's page in step with its live region: the viewer's row, the phase, the clocks.

import { formatTime } from "../site/site.js";

const IDLE_NOTE_MS = 20_000;

const contest = document.getElementById("contest");
const idleNote = document.getElementById("idle-note");
const hasBoard = document.getElementById("game") !== null;
const region = /** @type {HTMLElement | null | undefined} */ (
  contest?.querySelector("[data-live]")
);

const shownPhase = () => region?.querySelector("[data-phase]")?.getAttribute("data-phase");
// The region is rendered a moment after the page around it, and may be a phase ahead already.
let phase = contest?.dataset.pagePhase ?? shownPhase();

function markOwnRow() {
  for (const name of contest?.querySelectorAll("li > .name") ?? []) {
    name.parentElement?.classList.toggle("own", name.textContent === contest?.dataset.viewer);
  }
}

/** What a lobby's list says of the viewer. Their buttons change only when this does. */
function roleInList() {
  const own = contest?.querySelector(".own");
  if (own && contest?.querySelector("[data-starting]")) return "starting";
  if (own) return own.hasAttribute("data-host") ? "host" : "ready";
  return document.getElementById("full") ? "too-late" : "invited";
}
let role = "";

/** What the standings say of the viewer. The words for their place change only when this does. */
function placeInList() {
  const own = contest?.querySelector("#standings .own");
  const status = own?.getAttribute("data-status");
  if (status === "playing") return status;
  const racers = own?.parentElement?.childElementCount;
  return [status, shownPhase(), own?.querySelector(".place")?.textContent, racers].join();
}
let place = "";

function followRegion() {
  markOwnRow();
  if (!region) return;
  if (shownPhase() === "lobby" && role !== roleInList()) {
    if (role) htmx.trigger(region, "contest:role");
    role = roleInList();
  }
  if (place !== placeInList()) {
    if (place) htmx.trigger(region, "contest:place");
    place = placeInList();
  }
  if (shownPhase() === phase) return;
  phase = shownPhase();
  delete region.dataset.pollSeconds;
  // A page with a board stays, because its player may still be looking at it.
  if (!hasBoard) return location.reload();
  htmx.trigger(region, "game:sync");
  htmx.trigger(region, "contest:phase");
}

/** When each clock reaches zero, by this device's time. @type {WeakMap<Element, number>} */
const zeros = new WeakMap();

function tick() {
  for (const element of document.querySelectorAll("[data-clock]")) {
    if (!(element instanceof HTMLElement)) continue;
    const zero = zeros.get(element) ?? Date.now() + Number(element.dataset.clock);
    zeros.set(element, zero);
    const left = zero - Date.now();
    const text = formatTime(Math.min(left, Number(element.dataset.most) || Infinity));
    if (element.textContent !== text) element.textContent = text;
    if (element.dataset.ends === phase) watchTheEnd(left);
  }
  if (idleNote && phase !== "running") idleNote.hidden = true;
}

/** @param {number} left Until the time limit. A race in which nobody moves ends earlier. */
function watchTheEnd(left) {
  if (!region) return;
  const early = Number(region.querySelector("[data-early-ms]")?.getAttribute("data-early-ms") ?? 0);
  const isIdling = early > 0 && left - early <= IDLE_NOTE_MS;
  const timer = idleNote?.querySelector("[role=timer]");
  if (idleNote && timer) {
    idleNote.hidden = !isIdling;
    if (isIdling) timer.textContent = formatTime(left - early);
  }
  // Nobody need have moved when a contest's time is up. Asking is what makes the server end it.
  if (left <= 0 || isIdling) region.dataset.pollSeconds = "1";
  else delete region.dataset.pollSeconds;
}

// The first tile is in the middle, which a small screen would not show by itself.
const scroller = document.getElementById("scroller");
scroller?.scrollTo(
  (scroller.scrollWidth - scroller.clientWidth) / 2,
  (scroller.scrollHeight - scroller.clientHeight) / 2,
);

// A lobby's page says when nobody is at it, so that a host who has walked away blocks nobody.
let touchedAt = Date.now();
const isIdle = () => phase === "lobby" && Date.now() - touchedAt >= Number(contest?.dataset.idleMs);

// Not pointerdown: the answer could replace a button between its press and its release.
for (const sign of ["pointermove", "click", "keydown", "wheel", "focus"]) {
  addEventListener(sign, () => {
    const wasIdle = isIdle();
    touchedAt = Date.now();
    if (wasIdle) htmx.trigger(document.body, "contest:role");
  });
}

document.addEventListener("htmx:configRequest", (event) => {
  if (isIdle()) /** @type {CustomEvent} */ (event).detail.parameters.idle = "1";
});

followRegion();
region?.addEventListener("live:updated", followRegion);
tick();
setInterval(tick, 250);
addEventListener("htmx:afterSwap", tick);
