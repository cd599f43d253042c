// What every htmx request needs: the CSRF token, and a word when it fails.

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
