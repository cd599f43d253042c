// The game as this page knows it: what the server last said, and the steps made since.

import * as ahead from "./ahead.js";
import * as board from "./board.js";
import * as connection from "./connection.js";
import * as outbox from "./outbox.js";
import { byId, root, text } from "./page.js";

/**
 * @typedef {import("./outbox.js").Step} Step
 * @typedef {object} Game
 * @property {string} id
 * @property {string} handle
 * @property {string} level
 * @property {string} mode
 * @property {number} mines
 * @property {number} [seat] The player's, in a game that a team shares.
 * @typedef {{ code: string, text: string, wait: number }} Refusal
 * @typedef {object} Progress
 * @property {"idle" | "ready" | "playing" | "won" | "lost"} status
 * @property {number} count The moves stored. In a shared game, the player's own.
 * @property {number} clock
 * @property {string} stamp
 * @property {boolean} [practice]
 * @property {boolean} [paused]
 * @property {number} [flags] While paused, when the board shows none.
 * @property {number} [startsIn]
 * @property {number} [lives] Those left, in a game that has several.
 * @property {number} [frozenFor] The milliseconds until moves count again, after a mine.
 * @property {import("./team.js").State} [team]
 * @typedef {Partial<Progress> & { ack?: number, game?: Game | null, refusal?: Refusal }} Receipt
 * @typedef {object} Answer What a reply did.
 * @property {Receipt} receipt
 * @property {Step[]} acknowledged
 * @property {boolean} isShown False for a reply about a board that the page does not show.
 * @property {boolean} isFromElsewhere Whether it brought a game that this page did not ask for.
 * @property {Progress} before
 * @property {string} notice
 */

/** @type {Progress} */
const UNTOUCHED = { status: "ready", count: 0, clock: 0, stamp: "" };

const first = JSON.parse(byId("receipt").textContent ?? "");
/** The game that the server last described. @type {Game | null} */
export let game = first.game;
/** @type {Progress} */
export let progress = first;

/**
 * @callback Listener
 * @param {Answer} [answer]
 * @param {Step} [move] The last of the moves whose result has just come onto the board.
 * @returns {void}
 */
/** @type {Listener[]} */
const listeners = [];
/** The moves whose result the board has shown. @type {WeakSet<Step>} */
const shownMoves = new WeakSet();

/** @param {Listener} listener */
export const onChange = (listener) => listeners.push(listener);

/** @param {Answer} [answer] */
export function changed(answer) {
  const answered = answer?.isShown ? answer.acknowledged.filter((step) => step.number) : [];
  const certain = ahead.show(handle(), isInPlay() ? waitingMoves() : [], game?.mines ?? 0);
  const fresh = [...answered, ...certain].filter((step) => !shownMoves.has(step));
  for (const step of fresh) shownMoves.add(step);
  for (const listener of listeners) listener(answer, fresh.at(-1));
}

/** The new game that the page shows and the server has not answered. */
export const awaitedGame = () => outbox.steps.findLast((step) => step.action === "new");

// The server orders new games by their handles, so one that waits from before a reload is counted on.
const [PAGE_ID, ASKED_BEFORE] = (
  awaitedGame()?.game ?? `${crypto.getRandomValues(new Uint32Array(2)).join("x")}-0`
).split("-");
let gamesAsked = Number(ASKED_BEFORE);

/** A board that takes moves, though the server hears of it only with the first.
 * @type {Pick<Step, "game" | "choice" | "shape"> | null} */
export let offered = null;

/** The handle of a game that the server has dealt, until its board is here. It is empty while the
 * page waits for one to be dealt. @type {string | null} */
let dealt = root.hidden || "awaits" in root.dataset ? "" : null;

export const awaitsDealt = () => dealt !== null;

/** Filled by team.js, which only a co-op page loads.
 * @type {Partial<typeof import("./team.js").asTeam>} */
export const teamwork = {};
/** @param {number} tile */
export const seenLook = (tile) => (teamwork.seenLook ?? board.look)(tile);

export const handle = () => dealt ?? offered?.game ?? awaitedGame()?.game ?? game?.handle ?? "";

/** This game's moves that the board from the server does not hold yet. */
export function waitingMoves() {
  const current = handle();
  return outbox.steps.filter(
    (step) => step.game === current && (step.number ?? 0) > progress.count,
  );
}

export const isOver = (status = progress.status) => status === "won" || status === "lost";

/** @param {Step} step */
const isPauseStep = ({ action }) => action === "pause" || action === "resume";

/** The last Pause or Resume of this game that the server has not answered. */
export const awaitedPause = () =>
  outbox.steps.findLast((step) => isPauseStep(step) && step.game === handle());

export const isPaused = () => Boolean(progress.paused) || awaitedPause()?.action === "pause";

// The page ends a freeze by its own clock, so that a slow network does not lengthen it.
let freeze = { lives: progress.lives, endsAt: Date.now() + (progress.frozenFor ?? 0) };

export const freezeLeft = () => (progress.frozenFor ? Math.max(freeze.endsAt - Date.now(), 0) : 0);

function followFreeze() {
  const endsAt = Date.now() + (progress.frozenFor ?? 0);
  if (progress.lives !== freeze.lives || endsAt < freeze.endsAt) {
    freeze = { lives: progress.lives, endsAt };
  }
}

const isInPlay = () =>
  dealt === null &&
  progress.status !== "idle" &&
  !isOver() &&
  !progress.paused &&
  !progress.startsIn &&
  !freezeLeft();

export const takesMoves = () => isInPlay() && !isPaused();

const movesMade = () => waitingMoves().at(-1)?.number ?? progress.count;
const seenNow = () => ({ game: handle(), count: movesMade() });

/**
 * @param {import("./outbox.js").Action} action
 * @param {number} tile
 */
export function move(action, tile) {
  if (!takesMoves()) return;
  if (offered) outbox.add({ ...offered, action: "new", seen: { game: "", count: 0 } });
  offered = null;
  const number = movesMade() + 1;
  board.moveCursor(tile);
  send({ game: handle(), action, number, tile, ...teamwork.viewFor?.(action, tile) });
}

/**
 * @param {Record<string, string>} choice
 * @param {import("./outbox.js").Shape} shape
 */
export function newGame(choice, shape) {
  const seen = seenNow();
  gamesAsked += 1;
  progress = UNTOUCHED;
  board.blank(shape);
  send({ game: `${PAGE_ID}-${gamesAsked}`, action: "new", choice, shape, seen });
}

/**
 * @param {Record<string, string>} choice
 * @param {import("./outbox.js").Shape} shape
 */
export function offerGame(choice, shape) {
  gamesAsked += 1;
  offered = { game: `${PAGE_ID}-${gamesAsked}`, choice, shape };
  progress = UNTOUCHED;
  board.blank(shape);
  byId("verdict").dataset.status = progress.status;
  changed();
}

/** Show no other game until this one has come. Without a handle, show none. @param {string} next */
export function awaitDealt(next) {
  dealt = next;
  if (next) return connection.sync();
  [game, progress] = [null, { ...UNTOUCHED, status: "idle" }];
  board.blank({ columns: 0, rows: 1 });
  byId("verdict").replaceChildren();
  byId("verdict").dataset.status = progress.status;
  changed();
}

/** @param {boolean} paused */
export const setPaused = (paused) =>
  send({ game: handle(), action: paused ? "pause" : "resume", seen: seenNow() });

/** @param {Omit<Step, "seq">} step */
function send(step) {
  outbox.add(step);
  // Storage is slow, so it is written while the step is on its way.
  connection.flush();
  outbox.save();
  changed();
}

/**
 * @param {Receipt} receipt
 * @param {string} html
 */
function answered(receipt, html) {
  const before = progress;
  const [gameBefore, handleBefore] = [game, handle()];
  const acknowledged = outbox.acknowledge(receipt.ack ?? 0);
  const notice = receipt.refusal ? dropRefused(receipt.refusal, acknowledged.length > 0) : "";
  // A pause hides the board, so only a whole board can begin or end one. A heartbeat will bring it.
  const fitsBoard = receipt.game !== undefined || receipt.paused === progress.paused;
  if (receipt.game) offered = null;
  if (receipt.game?.handle === dealt) dealt = null;
  const awaitsAnother = awaitedGame() || offered || dealt !== null;
  const isShown = receipt.status !== undefined && fitsBoard && !awaitsAnother;
  if (isShown) {
    progress = /** @type {Progress} */ (receipt);
    followFreeze();
    board.restore();
    if (receipt.game !== undefined) game = receipt.game;
    if (receipt.game === null) board.blank(board);
    if (receipt.game !== undefined) ahead.holdFor(handle());
    const [fragments] = html.split(ahead.START_TAG, 1);
    if (fragments) board.swap(fragments);
    teamwork.follow?.(receipt.team);
    ahead.hold(html.slice(fragments.length));
  }
  const isFromElsewhere =
    isShown && game !== null && ![handleBefore, gameBefore?.handle].includes(handle());
  changed({ receipt, acknowledged, isShown, isFromElsewhere, before, notice });
}

/**
 * Drop the steps that cannot be made any more, and give what to tell the player.
 * @param {Refusal} refusal
 * @param {boolean} followsOwnMove
 */
function dropRefused({ code, text: reason, wait }, followsOwnMove) {
  const [refused] = outbox.steps;
  if (wait || !refused || code === "socket-limit") return reason;
  const isPause = isPauseStep(refused);
  const dropped = outbox.take((step) => (isPause ? step === refused : step.game === refused.game));
  // A New game behind them gives up only what the page knew before them.
  const next = outbox.steps.find((step) => step.seen?.game === refused.game);
  if (next && !isPause) {
    next.seen = refused.seen ?? { game: refused.game, count: (refused.number ?? 1) - 1 };
    outbox.save();
  }
  // A tile that was shown open never closes without a word.
  const wasShown = dropped.some((step) => ahead.openers.has(step));
  // Clicks that trail the end of a game, or a game that the player has left, are no news.
  if (code === "over" && !wasShown && (followsOwnMove || isOver())) return "";
  if ((code === "over" || code === "gone") && awaitedGame()) return "";
  // Somebody else has ended the game or replaced it, which the page shows.
  if ((code === "over" || code === "gone") && refused.flags) return "";
  const count = dropped.filter((step) => step.number).length;
  // The board says that it is frozen, which explains one click.
  if (code === "frozen" && !wasShown && count <= 1) return "";
  // That no board was found already says that the first click was not made.
  const isSaid = count <= (code === "no-board" ? 1 : 0);
  return isSaid ? reason : `${reason} ${text("dropped", { count })}`;
}

export function start() {
  const sent = document.querySelector("template[data-ahead]");
  ahead.holdFor(game?.handle ?? "");
  ahead.hold(sent?.outerHTML ?? "");
  sent?.remove();
  const shape = awaitedGame()?.shape;
  if (shape) {
    progress = UNTOUCHED;
    board.blank(shape);
  }
  connection.start({
    shown: () =>
      dealt === null
        ? { game: game?.handle ?? "", stamp: progress.stamp }
        : { game: dealt, stamp: "", waits: !dealt },
    answered,
    outageChanged: changed,
  });
  changed();
}
