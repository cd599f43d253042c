// The replay page's controls.

import { readMarks } from "../games/marks.js";
import { formatTime, keyName } from "../site/site.js";
import { showAuthor } from "./authors.js";
import { OddsLayer } from "./odds.js";
import { Playback } from "./playback.js";
import { Screen } from "./screen.js";

const element = (/** @type {string} */ id) =>
  /** @type {HTMLElement} */ (document.getElementById(id));
const timeline = /** @type {HTMLInputElement} */ (element("timeline"));
const oddsSwitch = /** @type {HTMLInputElement} */ (element("show-odds"));
const speed = /** @type {HTMLSelectElement} */ (element("speed"));
const samples = /** @type {HTMLTemplateElement} */ (element("samples"));
const moveLink = /** @type {HTMLAnchorElement} */ (element("move-link"));
const playButton = element("play");

const shape = JSON.parse(element("shape").textContent ?? "");
const screen = new Screen(element("screen"), samples, shape);
const playback = new Playback(shape, await fetchMoves());
const odds = new OddsLayer(screen, oddsSwitch, element("odds-note"));

let clockMs = 0;
/** The pending animation frame, or 0 while paused. */
let playing = 0;

/** After a failure this never settles, so the rest does not run and the controls stay disabled. */
async function fetchMoves() {
  try {
    return await (await fetch(element("player").dataset.moves ?? "")).json();
  } catch {
    element("moves-failed").hidden = false;
    return new Promise(() => {});
  }
}

/** @param {number} move */
function show(move) {
  screen.draw(playback.windTo(move), playback.looks);
  const { previous, next } = playback;
  screen.mark("data-previous", previous?.tile);
  screen.mark("data-next", playing ? undefined : next?.tile);
  markProof();
  timeline.value = element("move").textContent = String(playback.move);
  moveLink.search = `?move=${playback.move}`;
  const author = showAuthor(screen, playback.move, previous?.tile);
  timeline.setAttribute("aria-valuetext", [describeMove(), author].filter(Boolean).join(", "));
  element("mines-left").textContent = String(previous?.minesLeft ?? playback.mines);
  if (shape.lives > 1) {
    const hit = screen.view.querySelectorAll("[data-hit], [data-tile=exploded]").length;
    element("lives-left").textContent = String(Math.max(shape.lives - hit, 0));
  }
  odds.show(playback.move);
  if (previous) screen.follow(previous.tile);
}

function describeMove() {
  const { previous, move, width } = playback;
  if (!previous) return timeline.dataset.start ?? "";
  return (timeline.dataset[previous.action] ?? "")
    .replace("{move}", String(move))
    .replace("{column}", String((previous.tile % width) + 1))
    .replace("{row}", String(Math.floor(previous.tile / width) + 1));
}

/** Words about a move are marked on the board just before it, and the coach's at the end too. */
function markProof() {
  const why = element("why");
  why.hidden = !why.querySelector(`[data-move="${playback.move + 1}"]`) || playing !== 0;
  const coach = playback.move >= playback.length - 1 ? element("coach") : null;
  const marks = readMarks(why.hidden ? coach : why);
  screen.showProof(marks);
  return marks;
}

function showProof() {
  const tile = markProof().findLast(([, attribute]) => attribute === "data-mark")?.[0];
  if (tile !== undefined) screen.follow(tile);
}

/** @param {number} ms */
function setClock(ms) {
  clockMs = ms;
  element("timer").textContent = formatTime(ms, { exact: true });
  element("timer").dataset.seconds = (ms / 1000).toFixed(3);
}

/** @param {number} move */
function pauseAt(move) {
  cancelAnimationFrame(playing);
  playing = 0;
  playButton.textContent = playButton.dataset.play ?? "";
  show(move);
  setClock(playback.previous?.ms ?? 0);
}

function playOrPause() {
  if (playing) return pauseAt(playback.move);
  if (!playback.next) pauseAt(0);
  playButton.textContent = playButton.dataset.pause ?? "";
  screen.mark("data-next", undefined);
  playing = requestAnimationFrame((now) => advance(now, now));
}

/**
 * @param {number} before
 * @param {number} now
 */
function advance(before, now) {
  setClock(playback.clockAfter(clockMs, (now - before) * Number(speed.value)));
  const move = playback.moveAt(clockMs);
  if (move === playback.length) return pauseAt(move);
  if (move !== playback.move) show(move);
  playing = requestAnimationFrame((later) => advance(now, later));
}

const guesses = () => [
  .../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("#guesses [data-guess]")),
];

/**
 * Show what the player saw before a guess, with the odds.
 * @param {HTMLElement | undefined} guess
 */
function showGuess(guess) {
  if (!guess) return;
  oddsSwitch.checked = true;
  showBefore(Number(guess.dataset.guess));
}

/** @param {number} move */
function showBefore(move) {
  pauseAt(move - 1);
  if (playback.next) screen.follow(playback.next.tile);
  screen.view.scrollIntoView({ block: "nearest" });
}

function showNextGuess() {
  const all = guesses();
  // A click also asks why it was a guess.
  (all.find((guess) => Number(guess.dataset.guess) - 1 > playback.move) ?? all[0])?.click();
}

const pauses = () => [
  .../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-pause-before]")),
];

/** @param {string | undefined} move @param {string | undefined} kind */
function markBefore(move, kind) {
  const mark = document.createElement("span");
  mark.dataset.kind = kind;
  mark.style.left = `${((Number(move) - 1) / playback.length) * 100}%`;
  return mark;
}

function markTimeline() {
  element("guess-marks").replaceChildren(
    ...guesses().map(({ dataset }) => markBefore(dataset.guess, dataset.kind)),
  );
  element("pause-marks").replaceChildren(
    ...pauses().map(({ dataset }) => markBefore(dataset.pauseBefore, "pause")),
  );
}

/** The move that the address names, or else the last. */
function askedMove() {
  const asked = Number.parseInt(new URLSearchParams(location.search).get("move") ?? "", 10);
  return Number.isNaN(asked) ? playback.length : asked;
}

/** @param {number} by */
function changeSpeed(by) {
  speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + by, 0), speed.length - 1);
}

/** @type {Record<string, () => void>} */
const KEYS = {
  " ": playOrPause,
  arrowleft: () => pauseAt(playback.move - 1),
  arrowright: () => pauseAt(playback.move + 1),
  home: () => pauseAt(0),
  end: () => pauseAt(playback.length),
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
  o: () => oddsSwitch.click(),
  g: showNextGuess,
};

/**
 * Whether the focused element has its own use for a key.
 * @param {Element} target
 * @param {string} key
 */
function keepsKey(target, key) {
  if (target.matches("textarea, input:not([type=range], [type=checkbox])")) return true;
  // A click leaves the focus on a control too, which must not cost the viewer any key.
  if (target === clicked) return false;
  if (key === " ") return target.matches("button, select, summary, [type=checkbox]");
  // The keyboard's only way to pan.
  return key.startsWith("arrow") && target === screen.view && Boolean(screen.view.dataset.more);
}

/**
 * The focused element, if a pointer put the focus there. Any key press makes it :focus-visible.
 * @type {Element | undefined}
 */
let clicked;
document.addEventListener("focusin", (event) => {
  const target = /** @type {Element} */ (event.target);
  clicked = target.matches(":focus-visible") ? undefined : target;
});

document.addEventListener("keydown", (event) => {
  const key = keyName(event);
  if (event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(KEYS, key)) return;
  if (keepsKey(/** @type {Element} */ (event.target), key)) return;
  event.preventDefault();
  if (!event.repeat || key.startsWith("arrow")) KEYS[key]();
});

playButton.addEventListener("click", playOrPause);
element("to-start").addEventListener("click", KEYS.home);
element("step-back").addEventListener("click", KEYS.arrowleft);
element("step-on").addEventListener("click", KEYS.arrowright);
element("to-end").addEventListener("click", KEYS.end);
timeline.addEventListener("input", () => pauseAt(timeline.valueAsNumber));
oddsSwitch.addEventListener("change", () => {
  odds.show(playback.move);
  if (playback.previous) screen.follow(playback.previous.tile);
});
element("guesses").addEventListener("click", ({ target }) => {
  showGuess(guesses().find((guess) => guess.contains(/** @type {Node} */ (target))));
});
document.getElementById("pauses")?.addEventListener("click", ({ target }) => {
  const pause = pauses().find((each) => each.contains(/** @type {Node} */ (target)));
  if (pause) showBefore(Number(pause.dataset.pauseBefore));
});
// The coach's line and the lists arrive in their own time, perhaps before this module has run.
document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (/** @type {Element} */ (target).closest("#why, #coach")) showProof();
  markTimeline();
});
document.addEventListener("toggle", showProof, { capture: true });
markTimeline();
pauseAt(askedMove());
for (const control of document.querySelectorAll("#player :disabled")) {
  control.removeAttribute("disabled");
}
