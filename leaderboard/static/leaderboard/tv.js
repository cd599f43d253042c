// The wall's board: it plays the listed replays one after another, for as long as the page is open.

import { Playback } from "../replays/playback.js";
import { Screen } from "../replays/screen.js";
import "../site/awake.js";
import { formatTime } from "../site/site.js";

// A slow game is sped up, so that the next gets its turn.
const LONGEST_REPLAY_MS = 120_000;
const BETWEEN_REPLAYS_MS = 4000;
const PATIENCE_MS = 15_000;

const element = (/** @type {string} */ id) =>
  /** @type {HTMLElement} */ (document.getElementById(id));
const stage = element("stage");
const list = element("replays");
const pauseButton = element("tv-pause");
const samples = /** @type {HTMLTemplateElement} */ (element("samples"));
const looks = JSON.parse(element("looks").textContent ?? "");

const listed = () => [
  .../** @type {NodeListOf<HTMLElement>} */ (list.querySelectorAll("[data-game]")),
];
const entryOf = (/** @type {string | undefined} */ game) =>
  listed().find(({ dataset }) => dataset.game === game);
const records = () => listed().filter((entry) => entry.querySelector("[data-medal='1']"));

/** The game that is playing or being fetched. @type {string | undefined} */
let current;
/** Ends all that the current replay has under way. */
let turn = new AbortController();
let knownRecords = records().map(({ dataset }) => dataset.game);
let isPaused = false;

/** @param {HTMLElement | undefined} entry */
async function play(entry) {
  turn.abort();
  turn = new AbortController();
  const { signal } = turn;
  current = entry?.dataset.game;
  if (!entry) return clearStage();
  try {
    const limit = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(entry.dataset.moves ?? "", { signal: limit });
    const moves = await response.json();
    if (!signal.aborted) await show(entry, moves, signal);
  } catch {
    // The server is away, or the game is gone. The last board stays until the next one loads.
  }
  if (signal.aborted) return;
  await new Promise((resolve) => setTimeout(resolve, BETWEEN_REPLAYS_MS));
  await reloadIfUpgraded();
  if (!signal.aborted) playNext();
}

function playNext() {
  const all = listed();
  const place = all.findIndex(({ dataset }) => dataset.game === current);
  play(all[place + 1] ?? all[0]);
}

/**
 * @param {HTMLElement} entry
 * @param {ConstructorParameters<typeof Playback>[1]} moves
 * @param {AbortSignal} signal
 */
async function show(entry, moves, signal) {
  const [width, height, mines] = (entry.dataset.size ?? "").split(" ").map(Number);
  const shape = { ...looks, width, height, mines, start: "" };
  const screen = Screen.blank(samples, shape);
  const playback = new Playback(shape, moves);
  const speed = Math.max((playback.previous?.ms ?? 0) / LONGEST_REPLAY_MS, 1);
  playback.windTo(0);
  element("tv-screen").replaceChildren(screen.view);
  stage.dataset.game = entry.dataset.game;
  showCaption();

  let [clockMs, before] = [0, await nextFrame()];
  while (playback.next && !signal.aborted) {
    const now = await nextFrame();
    if (!isPaused) clockMs = playback.clockAfter(clockMs, (now - before) * speed);
    before = now;
    screen.draw(playback.windTo(playback.moveAt(clockMs)), playback.looks);
    screen.mark("data-previous", playback.previous?.tile);
    const shownMs = playback.next ? clockMs : (playback.previous?.ms ?? 0);
    element("timer").textContent = formatTime(shownMs, { exact: true });
    element("timer").dataset.seconds = (shownMs / 1000).toFixed(3);
  }
}

/** @returns {Promise<number>} */
const nextFrame = () => new Promise(requestAnimationFrame);

function showCaption() {
  const entry = entryOf(stage.dataset.game);
  if (!entry) return clearStage();
  element("caption").replaceChildren(...entry.cloneNode(true).childNodes);
}

function clearStage() {
  delete stage.dataset.game;
  for (const id of ["tv-screen", "caption", "timer"]) element(id).replaceChildren();
}

/** An upgrade changes this script's address. A browser's error page would never reload itself, so
 * the page must be seen to load first. */
async function reloadIfUpgraded() {
  const script = list.querySelector("[data-script]")?.getAttribute("data-script");
  if (!script || import.meta.url.endsWith(script)) return;
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const page = await fetch(location.href, { signal, redirect: "manual" }).catch(() => null);
  if (page?.ok) location.reload();
}

list.addEventListener("live:updated", () => {
  // It need not be the newest: a moderator may have approved it late.
  const newRecord = records().find(({ dataset }) => !knownRecords.includes(dataset.game));
  knownRecords = records().map(({ dataset }) => dataset.game);
  showCaption();
  if (newRecord || !entryOf(current)) play(newRecord ?? listed()[0]);
  if (!current) reloadIfUpgraded();
});

pauseButton.addEventListener("click", () => {
  isPaused = !isPaused;
  pauseButton.setAttribute("aria-pressed", String(isPaused));
});

play(listed()[0]);
