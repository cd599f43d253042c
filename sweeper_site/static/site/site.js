// What every page shares: what htmx's requests need, and a few functions for the other scripts.

const TOKEN_FIELD = "csrfmiddlewaretoken";
const TIMEOUT_MS = 30_000;
const RETRY_MS = { first: 1000, longest: 30_000 };

const toast = /** @type {HTMLElement} */ (document.getElementById("request-failed"));
/** @type {WeakMap<Element, { failures: number, timer: number }>} */
const retries = new WeakMap();

/** Read for each request, because signing in from another tab replaces the token.
 * @param {FormData} fields */
function renewToken(fields) {
  const token = document.cookie.match(/(?:^|; )sweeper_csrftoken=([^;]+)/)?.[1];
  if (token && fields.has(TOKEN_FIELD)) fields.set(TOKEN_FIELD, token);
  return token;
}

document.addEventListener("formdata", (event) => {
  renewToken(/** @type {FormDataEvent} */ (event).formData);
});

document.addEventListener("htmx:configRequest", (event) => {
  const { detail } = /** @type {CustomEvent} */ (event);
  const token = renewToken(detail.formData);
  if (token) detail.headers["X-CSRFToken"] = token;
  // The game's moves have a time limit of their own.
  if (detail.elt.id !== "post-steps") detail.timeout = TIMEOUT_MS;
  clearTimeout(retries.get(detail.elt)?.timer);
});

// Back can bring a page out of memory without asking the server, though its player has signed out.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted || !document.getElementById("sign-out")) return;
  document.documentElement.hidden = true;
  location.reload();
});

// htmx swaps nothing after a failure. What the page asked for by itself, it asks for again. The
// player is told of the rest, except inside [data-quiet], where the sender deals with it.
for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, (event) => {
    const { elt, xhr, requestConfig } = /** @type {CustomEvent} */ (event).detail;
    const mayPass = [0, 408, 429].includes(xhr.status) || xhr.status >= 500;
    const isRetried = mayPass && elt.matches("[hx-trigger]:not([hx-trigger*=every])");
    const failures = retries.get(elt)?.failures ?? 0;
    if (isRetried) {
      const { verb, path } = requestConfig;
      const retry = () => elt.isConnected && htmx.ajax(verb, path, { source: elt }).catch(() => {});
      const wait = Math.min(RETRY_MS.first * 2 ** failures, RETRY_MS.longest);
      retries.set(elt, { failures: failures + 1, timer: setTimeout(retry, wait) });
    }
    if (!elt.closest("[data-quiet]") && (!isRetried || failures === 1)) toast.hidden = false;
  });
}

// A <details data-menu> closes as a menu does: on Escape, or a press anywhere else.
const openMenus = () => document.querySelectorAll("details[data-menu][open]");
addEventListener("pointerdown", ({ target }) => {
  for (const menu of openMenus()) {
    if (!menu.contains(/** @type {Node} */ (target))) menu.removeAttribute("open");
  }
});
addEventListener("keydown", ({ key }) => {
  for (const menu of key === "Escape" ? openMenus() : []) {
    menu.removeAttribute("open");
    menu.querySelector("summary")?.focus();
  }
});

function hideToast() {
  // The admin has none.
  if (toast?.hidden === false) toast.hidden = true;
}
// It waits for a player who has looked away.
for (const type of ["pointerdown", "keydown"]) addEventListener(type, hideToast);
document.addEventListener("htmx:beforeSwap", (event) => {
  const { requestConfig, isError } = /** @type {CustomEvent} */ (event).detail;
  if (!isError && retries.delete(requestConfig.elt)) hideToast();
});

/**
 * @template T
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export function load(storage, key, otherwise) {
  try {
    return JSON.parse(window[storage].getItem(key) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @param {"localStorage" | "sessionStorage"} storage @param {string} key @param {unknown} value */
export function store(storage, key, value) {
  try {
    window[storage].setItem(key, JSON.stringify(value));
  } catch {
    // A browser may forbid storage. The value then lasts as long as the page.
  }
}

/** A key's name in lower case. One that types no Latin letter or sign goes by its place.
 * @param {KeyboardEvent} event */
export function keyName({ key = "", code = "" }) {
  const isForeign = key === "Process" || /^[^\p{ASCII}\p{Script=Latin}]+$/u.test(key);
  return (isForeign && code.startsWith("Key") ? code.slice("Key".length) : key).toLowerCase();
}

/** The page's decimal mark, as the server writes it: with no marks between thousands. */
const DECIMAL_MARK = (0.5).toLocaleString(document.documentElement.lang).charAt(1);

/** @param {number} value @param {number} decimals */
export const formatNumber = (value, decimals) => value.toFixed(decimals).replace(".", DECIMAL_MARK);

/** A countdown such as "1:05", or with `exact` a game's seconds such as "64.250".
 * @param {number} ms */
export function formatTime(ms, { exact = false } = {}) {
  if (exact) return formatNumber(ms / 1000, 3);
  const seconds = Math.max(Math.ceil(ms / 1000), 0);
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const [first, ...rest] = parts[0] ? parts : parts.slice(1);
  return [first, ...rest.map((part) => String(part).padStart(2, "0"))].join(":");
}
