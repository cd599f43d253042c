// The page of a race or a party is loaded once, so that its sockets are open when a round starts.
//
// It shows either #game or #waiting-room. The waiting room is fetched anew when it is out of date,
// and its forms are sent the same way. #contest, the room's live list, moves between the two.

const RETRY_MS = 2000;
const PATIENCE_MS = 30_000;

export const waitingRoom = /** @type {HTMLElement} */ (document.getElementById("waiting-room"));
const game = document.getElementById("game");
const failure = /** @type {HTMLElement} */ (document.getElementById("request-failed"));

/** @type {(() => void)[]} */
const listeners = [];
let timer = 0;
let formsOnTheirWay = 0;
/** Counts the requests. The answer to any but the last is out of date. */
let latest = 0;

export const list = () => document.getElementById("contest");

const OWN_ROW = `li[data-player="${waitingRoom.dataset.own}"]`;

export const ownRow = () => list()?.querySelector(OWN_ROW);

/** The handle of the viewer's game, if the list has one and this page can show it. */
export const dealtGame = () => (game && ownRow()?.getAttribute("data-handle")) || "";

export const isAtBoard = () => game?.hidden === false;

/** Call a function now, and whenever the list or the page around it has changed.
 * @param {() => void} listener */
export function follow(listener) {
  listeners.push(listener);
  listener();
}

export function changed() {
  for (const row of list()?.querySelectorAll(OWN_ROW) ?? []) row.classList.add("own");
  for (const listener of listeners) listener();
}

/** @param {boolean} isShown */
export function showGame(isShown) {
  if (!game) return;
  game.hidden = !isShown;
  const phoneStyles = /** @type {HTMLLinkElement} */ (document.getElementById("phone-styles"));
  phoneStyles.media = isShown ? "all" : "not all";
  for (const name of ["game", "contest", "racing"]) {
    document.getElementById("main")?.classList.toggle(name, isShown);
  }
}

/** @param {number} ms */
export function refreshIn(ms) {
  clearTimeout(timer);
  timer = setTimeout(refresh, ms);
}

export function cancelRefresh() {
  clearTimeout(timer);
  latest += 1;
}

async function refresh() {
  // News of a form can come before its answer, which may hold a message.
  const isBusy = formsOnTheirWay > 0 || waitingRoom.querySelector("dialog[open]");
  if (isBusy || !(await load(location.pathname, {}))) refreshIn(RETRY_MS);
}

/** @param {HTMLFormElement} form @param {HTMLElement | null} button */
export async function send(form, button) {
  const body = new FormData(form);
  if (button instanceof HTMLButtonElement && button.name) body.append(button.name, button.value);
  const address = button?.getAttribute("formaction") ?? form.action;
  form.closest("dialog")?.close();
  button?.setAttribute("aria-busy", "true");
  formsOnTheirWay += 1;
  failure.hidden = await load(address, { method: "POST", body });
  formsOnTheirWay -= 1;
  // It has taken the place of any refresh that was due.
  if (!failure.hidden) changed();
  button?.removeAttribute("aria-busy");
  const news =
    waitingRoom.querySelector(".messages") ?? document.getElementById(form.dataset.leadsTo ?? "");
  news?.scrollIntoView({ block: "nearest" });
}

/**
 * Show the page that an address leads to, and give whether the site answered.
 * @param {string} address
 * @param {RequestInit} options
 */
async function load(address, options) {
  cancelRefresh();
  const own = latest;
  try {
    const answer = await fetch(address, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });
    if (!answer.ok && answer.status !== 404) return false;
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    if (own === latest) show(page, answer.ok ? new URL(answer.url) : new URL(location.href));
    return true;
  } catch {
    return false;
  }
}

/** @param {Document} page @param {URL} address */
function show(page, address) {
  const [fresh, freshGame] = ["waiting-room", "game"].map((id) => page.getElementById(id));
  if (address.pathname !== location.pathname) return location.assign(address);
  if (!fresh || !freshGame !== !game) return location.replace(location.pathname);
  // A round is on, and its board comes over the socket.
  if (freshGame?.hidden === false) return dealtGame() ? undefined : refreshIn(RETRY_MS);
  list()?.remove();
  showGame(false);
  htmx.swap(waitingRoom, fresh.innerHTML, { swapStyle: "innerHTML", swapDelay: 0, settleDelay: 0 });
  changed();
}

waitingRoom.addEventListener("submit", (event) => {
  const { target, submitter } = event;
  if (!(target instanceof HTMLFormElement)) return;
  if ((submitter?.getAttribute("formmethod") ?? target.method) !== "post") return;
  event.preventDefault();
  send(target, submitter);
});
addEventListener("live:updated", changed);
changed();
