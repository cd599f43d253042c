// The wall's board: a live game if there is one, and else the listed replays one after another.

import { PATIENCE_MS, playOnWall } from "../replays/wall.js";
import "../site/awake.js";
import { formatTime } from "../site/site.js";
import { clock, paint, positionIn } from "../watching/painting.js";

const LONGEST_REPLAY_MS = 120_000;

const element = (/** @type {string} */ id) =>
  /** @type {HTMLElement} */ (document.getElementById(id));
const [stage, pauseButton] = ["stage", "tv-pause"].map(element);
const [replays, liveGames, watched] = ["replays", "live-games", "watched"].map(element);

const entriesIn = (/** @type {HTMLElement} */ list) => [
  .../** @type {NodeListOf<HTMLElement>} */ (list.querySelectorAll("[data-game]")),
];
const replayOf = (/** @type {string | undefined} */ game) =>
  entriesIn(replays).find(({ dataset }) => dataset.game === game);
const records = () => entriesIn(replays).filter((entry) => entry.querySelector("[data-medal='1']"));

/** The replay that is playing or being fetched. @type {string | undefined} */
let current;
/** The live game that has the stage in its place. @type {DOMStringMap | undefined} */
let followed;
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
  /** @param {HTMLElement} view */
  const show = (view) => {
    element("tv-screen").replaceChildren(view);
    Object.assign(stage.dataset, { game: current, showing: "replay" });
    showCaption(replayOf(current));
  };
  const wall = { signal, show, showClock, longestMs: LONGEST_REPLAY_MS, isPaused: () => isPaused };
  await playOnWall(entry.dataset, wall);
  if (!signal.aborted) await reloadIfUpgraded();
  if (!signal.aborted) playNext();
}

function playNext() {
  const all = entriesIn(replays);
  const place = all.findIndex(({ dataset }) => dataset.game === current);
  play(all[place + 1] ?? all[0]);
}

/** A player keeps the stage for a game, unless another is ahead of a record and they are not. */
function chooseLiveGame() {
  const all = entriesIn(liveGames);
  const own = all.find(({ dataset }) => dataset.topic === followed?.topic);
  const playing = all.filter(({ dataset }) => dataset.status === "playing");
  const ahead = playing.find(({ dataset }) => "beatsRecord" in dataset);
  if (own && "beatsRecord" in own.dataset) return own;
  if (own && own.dataset.game === followed?.game) return ahead ?? own;
  return ahead ?? playing.find((entry) => entry !== own) ?? own;
}

function followLiveGames() {
  const [entry, before] = [chooseLiveGame(), followed];
  followed = entry?.dataset;
  if (followed?.topic !== before?.topic) {
    play(undefined);
    const region = document.createElement("div");
    Object.assign(region.dataset, { live: followed?.topic, socketlessSeconds: 1 });
    watched.replaceChildren(...(followed ? [region] : []));
    // That is when live.js looks for regions.
    htmx.trigger(watched, "htmx:load");
    if (!followed) playNext();
  }
  if (entry && stage.dataset.showing === "live") showCaption(entry);
}

function showLiveGame() {
  const position = positionIn(watched);
  if (!position) return clearStage();
  if (stage.dataset.showing !== "live") {
    const view = document.createElement("div");
    view.append(Object.assign(document.createElement("div"), { className: "board" }));
    element("tv-screen").replaceChildren(view);
  } else if (isPaused) return setLiveClock();
  Object.assign(stage.dataset, { game: position.game, showing: "live" });
  paint(/** @type {HTMLElement} */ (stage.querySelector(".board")), position);
  setLiveClock(position);
  showCaption(entriesIn(liveGames).find(({ dataset }) => dataset.topic === followed?.topic));
}

/** @param {number} ms */
function showClock(ms) {
  element("timer").textContent = formatTime(ms, { exact: true });
  element("timer").dataset.seconds = (ms / 1000).toFixed(3);
}
const setLiveClock = clock(showClock);

/** @param {HTMLElement | undefined} entry */
function showCaption(entry) {
  if (!entry) return clearStage();
  element("caption").replaceChildren(...entry.cloneNode(true).childNodes);
}

function clearStage() {
  setLiveClock();
  delete stage.dataset.game;
  delete stage.dataset.showing;
  for (const id of ["tv-screen", "caption", "timer"]) element(id).replaceChildren();
}

/** An upgrade changes this script's address. A browser's error page would never reload itself, so
 * the page must be seen to load first. */
async function reloadIfUpgraded() {
  const script = replays.querySelector("[data-script]")?.getAttribute("data-script");
  if (!script || import.meta.url.endsWith(script)) return;
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const page = await fetch(location.href, { signal, redirect: "manual" }).catch(() => null);
  if (page?.ok) location.reload();
}

replays.addEventListener("live:updated", () => {
  // It need not be the newest: a moderator may have approved it late.
  const newRecord = records().find(({ dataset }) => !knownRecords.includes(dataset.game));
  knownRecords = records().map(({ dataset }) => dataset.game);
  if (!followed) {
    showCaption(replayOf(stage.dataset.game));
    if (newRecord || !replayOf(current)) play(newRecord ?? entriesIn(replays)[0]);
  }
  if (!current) reloadIfUpgraded();
});
liveGames.addEventListener("live:updated", followLiveGames);
watched.addEventListener("live:updated", showLiveGame);

pauseButton.addEventListener("click", () => {
  isPaused = !isPaused;
  pauseButton.setAttribute("aria-pressed", String(isPaused));
  if (followed) showLiveGame();
});

followLiveGames();
if (!followed) playNext();
