// Keeps Let others watch true to the server's answer, which another tab may have changed.

const box = /** @type {HTMLInputElement} */ (document.getElementById("let-watch"));
const state = /** @type {HTMLElement} */ (document.getElementById("watch-state"));
/** A change is on its way, or is being tried again. */
let isChanging = false;

function ask() {
  if (!isChanging && !document.hidden) htmx.trigger(state, "watching:ask");
}

// Space is the game's, and must not work the switch after a click on it.
box.addEventListener("click", () => box.matches(":focus-visible") || box.blur());
box.addEventListener("change", () => {
  isChanging = true;
});
box.addEventListener("htmx:beforeRequest", () => htmx.trigger(state, "htmx:abort"));
box.addEventListener("htmx:afterRequest", (event) => {
  const { requestConfig, successful } = /** @type {CustomEvent} */ (event).detail;
  if (successful && requestConfig.formData.has("on") === box.checked) isChanging = false;
});
state.addEventListener("htmx:afterSettle", () => {
  if (!isChanging) box.checked = state.querySelector("#watch-link") !== null;
});
state.addEventListener("live:updated", () => state.querySelector("[data-off]") && ask());
document.addEventListener("visibilitychange", ask);
