// Carries the outbox to the server: over the socket while there is one, and otherwise by POST.

import * as outbox from "./outbox.js";
import { byId, request, root } from "./page.js";
import * as line from "./socket.js";

/**
 * @typedef {import("./game.js").Receipt} Receipt
 * @typedef {object} Listener
 * @property {() => { game: string, stamp: string }} shown What the page shows.
 * @property {(receipt: Receipt, fragments: string) => void} answered
 * @property {() => void} troubleChanged
 */

const PLAYER = Number(root.dataset.player);
const STEPS_PER_MESSAGE = Number(root.dataset.stepsPerMessage);
// Longer than the search for a no-guess board may take.
const PATIENCE_MS = 4000;
const POST_RETRY_MS = 500;
const SOCKET_RETRY_MS = 500;
const PROBE_MS = 1500;
const LONGEST_WAIT_MS = 30000;

const poster = byId("poster");

/** @type {Listener} */
let listener;
/** Why the server is out of reach, if it is. @type {"" | "reconnecting" | "forbidden"} */
export let trouble = "";
export let lastSentAt = 0;

// The server ignores what follows a refused step until the epoch changes.
let epoch = 0;
let sentSeq = 0;
let wantsSync = false;
/** Stands for the POST in flight. @type {object | null} */
let post = null;
let unanswered = 0;
let timeouts = 0;
let socketFailures = 0;
let watchdog = 0;
let holdTimer = 0;
let socketTimer = 0;
let probeTimer = 0;

/** @param {Listener} page */
export function start(page) {
  listener = page;
  connect();
  flush();
  addEventListener("online", () => line.socket || connect());
}

/** Ask whether the stored game is still the one shown. */
export function sync() {
  wantsSync = true;
  flush();
}

/** Send whatever has not been sent. */
export function flush() {
  while (!holdTimer && !post) {
    const steps = outbox.steps.filter((step) => step.seq > sentSeq).slice(0, STEPS_PER_MESSAGE);
    if (!steps.length && (!wantsSync || outbox.steps.length)) return;
    wantsSync = false;
    sentSeq = steps.at(-1)?.seq ?? sentSeq;
    const shown = steps.length ? {} : listener.shown();
    const message = JSON.stringify({ player: PLAYER, epoch, ...shown, steps });
    lastSentAt = Date.now();
    unanswered += 1;
    if (unanswered === 1) watch();
    if (line.socket) line.socket.send(message);
    else sendByPost(message);
  }
}

/** Forget what is in flight, so that the whole outbox is sent again. */
function rewind() {
  epoch += 1;
  sentSeq = unanswered = 0;
  wantsSync = true;
  clearTimeout(watchdog);
  if (post) {
    post = null;
    htmx.trigger(poster, "htmx:abort", {});
  }
}

/** @param {number} ms */
function hold(ms) {
  clearTimeout(holdTimer);
  holdTimer = setTimeout(() => {
    holdTimer = 0;
    // A tab that nobody looks at, and that has nothing to deliver, asks again when it is shown.
    if (!document.hidden || outbox.steps.length) flush();
  }, ms);
}

function watch() {
  clearTimeout(watchdog);
  if (!unanswered) return;
  // Patience grows, or a large board on a slow line would never arrive.
  watchdog = setTimeout(giveUp, Math.min(PATIENCE_MS * 2 ** timeouts, LONGEST_WAIT_MS));
}

function giveUp() {
  timeouts += 1;
  setTrouble("reconnecting");
  line.close();
  reconnectLater();
  rewind();
  flush();
  probeLater();
}

function probeLater() {
  clearTimeout(probeTimer);
  probeTimer = setTimeout(probe, PROBE_MS);
}

/** A request that a dead line swallowed fails late. A small one finds the line's return sooner. */
async function probe() {
  if (!trouble) return;
  probeLater();
  const signal = AbortSignal.timeout(PROBE_MS);
  try {
    await fetch(import.meta.url, { method: "HEAD", cache: "no-store", signal });
  } catch {
    return;
  }
  clearTimeout(probeTimer);
  if (trouble && post) {
    rewind();
    flush();
  }
}

/** @param {typeof trouble} cause */
function setTrouble(cause) {
  if (cause === trouble) return;
  trouble = cause;
  if (!trouble && !line.socket) connect();
  listener.troubleChanged();
}

function connect() {
  clearTimeout(socketTimer);
  // Some networks leave a handshake hanging instead of refusing it.
  socketTimer = setTimeout(connect, LONGEST_WAIT_MS);
  line.connect({
    opened() {
      clearTimeout(socketTimer);
      rewind();
      flush();
    },
    heard: hear,
    lost() {
      reconnectLater();
      if (!post) rewind();
      flush();
    },
  });
}

function reconnectLater() {
  clearTimeout(socketTimer);
  const delay = Math.min(SOCKET_RETRY_MS * 2 ** socketFailures, LONGEST_WAIT_MS);
  socketFailures += 1;
  socketTimer = setTimeout(connect, delay * (0.75 + Math.random() / 2));
}

/** @param {string} message */
async function sendByPost(message) {
  const attempt = {};
  post = attempt;
  const answer = { status: 0, reply: "", redirected: false };
  await request("post", poster, {
    values: { message },
    handler(_, { xhr }) {
      answer.status = xhr.status;
      answer.reply = xhr.responseText;
      answer.redirected = xhr.getResponseHeader("HX-Redirect") !== null;
    },
  });
  if (post !== attempt) return;
  post = null;
  if (answer.status === 401 || answer.redirected) {
    hold(LONGEST_WAIT_MS);
    const next = encodeURIComponent(location.pathname + location.search);
    location.assign(`${root.dataset.signIn}?next=${next}`);
  } else if (answer.reply.startsWith("<!--{")) {
    hear(answer.reply);
  } else {
    setTrouble(answer.status === 403 ? "forbidden" : "reconnecting");
    rewind();
    hold(POST_RETRY_MS);
  }
}

/** @param {string} reply */
function hear(reply) {
  const end = reply.indexOf("-->");
  /** @type {Receipt} */
  const receipt = JSON.parse(reply.slice("<!--".length, end));
  const { refusal } = receipt;
  // The socket closes next. The cookie may be newer than the socket's session, so POST decides.
  if (refusal?.code === "signed-out") return;
  if (line.socket && !refusal) socketFailures = 0;
  timeouts = 0;
  unanswered = Math.max(unanswered - 1, 0);
  watch();
  if (refusal) rewind();
  if (refusal?.wait) hold(refusal.wait);
  listener.answered(receipt, reply.slice(end + "-->".length));
  setTrouble("");
  flush();
}
