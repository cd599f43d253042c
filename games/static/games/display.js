// Everything around the tiles: the face, the counters, the activity, messages.

import * as board from "./board.js";
import { outage } from "./connection.js";
import { showNumber } from "./digits.js";
import {
  awaitedGame,
  freezeLeft,
  game,
  isOver,
  isPaused,
  offered,
  progress,
  takesMoves,
  waitingMoves,
} from "./game.js";
import * as outbox from "./outbox.js";
import { byId, root, text, write } from "./page.js";
import { drawPreview, presses } from "./preview.js";

const NOTICE_MS = 10000;
const SLOW_MS = 700;

const [face, minesLeft, timer] = ["face", "mines-left", "timer"].map(byId);
const [activity, boardMessage, notice] = ["activity", "board-message", "notice"].map(byId);
const lives = document.getElementById("lives");
const idleMines = Number(minesLeft.textContent);

// Date, unlike performance.now, runs on while the device sleeps.
let clockZero = 0;
/** @type {typeof progress | null} */
let clockSource = null;
let waitingSince = 0;
let ticker = 0;
let noticeSeenAt = 0;

const clockRuns = () => progress.status === "playing" && !progress.paused;

export const clockMs = () => (clockRuns() ? Math.max(Date.now() - clockZero, 0) : progress.clock);

export const counter = () =>
  ((offered ?? awaitedGame())?.shape?.mines ?? game?.mines ?? idleMines) -
  (progress.flags ?? board.count("flag", "wrong-flag"));

/** @param {string} message */
export function showNotice(message) {
  write(notice, message);
  noticeSeenAt = 0;
}

/** A notice waits for a player who has looked away, and goes once they have played on for a while. */
export function ageNotice() {
  if (!notice.firstChild) return;
  noticeSeenAt ||= Date.now();
  if (Date.now() - noticeSeenAt >= NOTICE_MS) showNotice("");
}

export function draw() {
  drawPreview();
  const isHeld = presses.size > 0 && takesMoves();
  const ending = /** @type {Record<string, string>} */ ({ won: "win", lost: "dead" });
  setData(face, "face", ending[progress.status] ?? (isHeld || freezeLeft() ? "limbo" : "smile"));
  setData(board.element, "game", game?.id ?? "");
  setData(root, "waiting", String(outbox.steps.length));
  root.toggleAttribute("data-restarting", awaitedGame() !== undefined);
  root.toggleAttribute("data-pausing", isPaused() && !progress.paused);
  if (progress.status === "idle") board.element.setAttribute("aria-disabled", "true");
  else board.element.removeAttribute("aria-disabled");
  root.toggleAttribute("data-frozen", freezeLeft() > 0);
  showNumber(minesLeft, counter());
  if (lives) showLives(lives);
  if (clockSource !== progress) setClock();
  waitingSince = outbox.steps.length ? waitingSince || Date.now() : 0;
  tick();
}

export const describeLives = () =>
  progress.lives === undefined ? "" : text("lives", { lives: progress.lives });

export const describeFreeze = () =>
  `${text("frozen", { seconds: Math.ceil(freezeLeft() / 1000) })}\n${describeLives()}`;

/** @param {HTMLElement} display */
function showLives(display) {
  display.hidden = progress.lives === undefined;
  root.classList.toggle("with-lives", !display.hidden);
  if (display.getAttribute("aria-label") === describeLives()) return;
  display.setAttribute("aria-label", describeLives());
  const hearts = Array.from({ length: Number(display.dataset.lives) }, (_, place) => {
    const heart = document.createElement("i");
    heart.classList.toggle("spent", place >= (progress.lives ?? 0));
    return heart;
  });
  display.replaceChildren(...hearts);
}

function setClock() {
  const zero = Date.now() - progress.clock + (progress.startsIn ?? 0);
  // A slow reply reads late, and must not turn the clock back.
  const isSameRun = clockSource?.status === "playing" && !clockSource.paused;
  if (!isSameRun || zero < clockZero || zero > clockZero + 1000) clockZero = zero;
  if (clockSource?.count !== progress.count) waitingSince = 0;
  clockSource = progress;
}

function tick() {
  clearTimeout(ticker);
  const seconds = Math.floor(clockMs() / 1000);
  showNumber(timer, seconds);
  setData(timer, "seconds", String(seconds));
  write(activity, describeActivity());
  activity.classList.toggle("outage", outage !== "");
  const covering = describeBoardMessage();
  boardMessage.hidden = !covering;
  write(/** @type {Element} */ (boardMessage.firstElementChild), covering);
  const toNextSecond = 1000 - ((((Date.now() - clockZero) % 1000) + 1000) % 1000);
  if (clockRuns() || waitingSince) ticker = setTimeout(tick, Math.min(toNextSecond, SLOW_MS));
}

function describeActivity() {
  const count = outbox.steps.length;
  const waiting = count ? ` ${text("waiting", { count })}` : "";
  if (outage) return text(outage) + waiting;
  if (progress.status === "ready" && waitingMoves().some(({ action }) => action === "reveal")) {
    return text("dealing");
  }
  if (isPaused()) return text("paused");
  if (progress.startsIn) return text("countdown");
  const doing = text(progress.practice && !isOver() ? "practising" : progress.status);
  return waitingSince && Date.now() - waitingSince >= SLOW_MS ? doing + waiting : doing;
}

function describeBoardMessage() {
  if (progress.startsIn) return String(Math.max(Math.ceil((clockZero - Date.now()) / 1000), 1));
  if (isPaused()) return text("paused");
  if (freezeLeft()) return describeFreeze();
  return progress.status === "idle" ? text("idle") : "";
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {string} value
 */
function setData(element, name, value) {
  if (element.dataset[name] !== value) element.dataset[name] = value;
}

// Shadows and arrows say on which sides more board lies.
const scroller = byId("scroller");
function showEdges() {
  const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = scroller;
  const beyond = {
    left: scrollLeft,
    top: scrollTop,
    right: scrollWidth - clientWidth - scrollLeft,
    bottom: scrollHeight - clientHeight - scrollTop,
  };
  for (const [side, pixels] of Object.entries(beyond)) byId(`more-${side}`).hidden = pixels < 2;
}
scroller.addEventListener("scroll", showEdges, { passive: true });
const resizes = new ResizeObserver(showEdges);
resizes.observe(scroller);
resizes.observe(board.element);
