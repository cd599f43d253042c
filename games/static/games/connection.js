// Sends the outbox to the server: over the socket while there is one, and otherwise by POST.

import { Socket } from "../live/socket.js";
import * as outbox from "./outbox.js";
import { byId, request, root } from "./page.js";

/**
 * @typedef {import("./game.js").Receipt} Receipt
 * @typedef {object} Listener
 * @property {() => { game: string, stamp: string, waits?: boolean }} shown What the page shows.
 * @property {(receipt: Receipt, fragments: string) => void} answered
 * @property {() => void} outageChanged
 */

const PLAYER = Number(root.dataset.player);
const STEPS_PER_MESSAGE = Number(root.dataset.stepsPerMessage);
// Longer than the search for a no-guess board may take.
const REPLY_MS = 4000;
const POST_RETRY_MS = 500;
const PROBE_MS = 1500;
const LONGEST_WAIT_MS = 30000;

const postSource = byId("post-steps");

/** @type {Listener} */
let listener;
/** @type {Socket | undefined} */
export let socket;
/** A visitor is nobody to the server until their first move. That goes by POST, for a cookie. */
export let isNobody = "nobody" in root.dataset;
/** Why the server is out of reach, if it is. @type {"" | "reconnecting" | "forbidden"} */
export let outage = "";
export let isSignedOut = false;
export let lastSentAt = 0;

// The server ignores what follows a refused step until the epoch changes.
let epoch = 0;
let sentSeq = 0;
let wantsSync = false;
/** Stands for the POST in flight. @type {object | null} */
let post = null;
let unanswered = 0;
let timeouts = 0;
let replyTimer = 0;
let sendTimer = 0;
let probeTimer = 0;

/** @param {Listener} page */
export function start(page) {
  listener = page;
  if (!isNobody) openSocket();
  flush();
}

function openSocket() {
  isNobody = false;
  socket = new Socket("/ws/play/", {
    opened: resend,
    received,
    closed: () => post || resend(),
  });
}

/** Ask whether the stored game is still the one shown. */
export function sync() {
  wantsSync = true;
  flush();
}

/** Send whatever has not been sent. */
export function flush() {
  while (!sendTimer && !post) {
    const steps = outbox.steps.filter((step) => step.seq > sentSeq).slice(0, STEPS_PER_MESSAGE);
    if (!steps.length && (!wantsSync || outbox.steps.length)) return;
    wantsSync = false;
    sentSeq = steps.at(-1)?.seq ?? sentSeq;
    const shown = steps.length ? {} : listener.shown();
    const message = JSON.stringify({ player: PLAYER, epoch, ...shown, steps });
    lastSentAt = Date.now();
    unanswered += 1;
    if (unanswered === 1) awaitReply();
    if (socket?.isOpen) socket.send(message);
    else sendByPost(message);
  }
}

/** Forget what is in flight, so that the whole outbox is sent again. */
function forgetSent() {
  epoch += 1;
  sentSeq = unanswered = 0;
  wantsSync = true;
  clearTimeout(replyTimer);
  if (post) {
    post = null;
    htmx.trigger(postSource, "htmx:abort", {});
  }
}

function resend() {
  forgetSent();
  flush();
}

/** @param {number} ms */
function sendAfter(ms) {
  clearTimeout(sendTimer);
  sendTimer = setTimeout(() => {
    sendTimer = 0;
    // A tab that nobody looks at, and that has nothing to deliver, asks again when it is shown.
    if (!document.hidden || outbox.steps.length) flush();
  }, ms);
}

function awaitReply() {
  clearTimeout(replyTimer);
  if (!unanswered) return;
  // The wait grows, or a large board on a slow network would never arrive.
  replyTimer = setTimeout(timeOut, Math.min(REPLY_MS * 2 ** timeouts, LONGEST_WAIT_MS));
}

function timeOut() {
  timeouts += 1;
  setOutage("reconnecting");
  socket?.reconnect();
  resend();
  probeLater();
}

function probeLater() {
  clearTimeout(probeTimer);
  probeTimer = setTimeout(probe, PROBE_MS);
}

/** A request sent while the network was down fails late. A small one notices its return sooner. */
async function probe() {
  if (!outage) return;
  probeLater();
  const signal = AbortSignal.timeout(PROBE_MS);
  try {
    await fetch(import.meta.url, { method: "HEAD", cache: "no-store", signal });
  } catch {
    return;
  }
  clearTimeout(probeTimer);
  if (outage && post) resend();
}

/** @param {typeof outage} cause */
function setOutage(cause) {
  if (cause === outage) return;
  outage = cause;
  if (!outage) socket?.connect();
  listener.outageChanged();
}

/** @param {string} message */
async function sendByPost(message) {
  const attempt = {};
  post = attempt;
  const answer = { status: 0, reply: "", redirected: false };
  await request("post", postSource, {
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
    isSignedOut = true;
    sendAfter(LONGEST_WAIT_MS);
    const next = encodeURIComponent(location.pathname + location.search);
    location.assign(`${root.dataset.signIn}?next=${next}`);
  } else if (answer.reply.startsWith("<!--{")) {
    received(answer.reply);
  } else {
    setOutage(answer.status === 403 ? "forbidden" : "reconnecting");
    forgetSent();
    sendAfter(POST_RETRY_MS);
  }
}

/** @param {string} reply */
function received(reply) {
  const end = reply.indexOf("-->");
  /** @type {Receipt} */
  const receipt = JSON.parse(reply.slice("<!--".length, end));
  const { refusal } = receipt;
  // The socket closes next. The cookie may be newer than the socket's session, so POST decides.
  if (refusal?.code === "signed-out") return false;
  if (isNobody && receipt.game) openSocket();
  timeouts = 0;
  unanswered = Math.max(unanswered - 1, 0);
  awaitReply();
  if (refusal) forgetSent();
  if (refusal?.wait) sendAfter(refusal.wait);
  listener.answered(receipt, reply.slice(end + "-->".length));
  setOutage("");
  flush();
  return refusal?.code !== "socket-limit";
}
