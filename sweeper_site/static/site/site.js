// What every page shares: the CSRF token and a word on failure for htmx, and how a time is written.

const TOAST_MS = 5000;
const toast = /** @type {HTMLElement} */ (document.getElementById("request-failed"));
let toastTimer = 0;

// Read for each request, because signing in from another tab rotates the token.
document.addEventListener("htmx:configRequest", (event) => {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  if (token) /** @type {CustomEvent} */ (event).detail.headers["X-CSRFToken"] = token;
});

// htmx swaps nothing after a failure. Inside [data-quiet], the sender deals with it.
for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ target }) => {
    if (target instanceof Element && target.closest("[data-quiet]")) return;
    toast.hidden = false;
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => {
      toast.hidden = true;
    }, TOAST_MS);
  });
}

/** A countdown such as "1:05", or with `exact` a game's seconds such as "64.250".
 * @param {number} ms */
export function formatTime(ms, { exact = false } = {}) {
  if (exact) return (ms / 1000).toFixed(3);
  const seconds = Math.max(Math.ceil(ms / 1000), 0);
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const [first, ...rest] = parts[0] ? parts : parts.slice(1);
  return [first, ...rest.map((part) => String(part).padStart(2, "0"))].join(":");
}
