// Preferences take effect as they are changed; htmx stores them with the account.

import { byId, root } from "./page.js";

const form = /** @type {HTMLFormElement} */ (byId("preferences-form"));

export const preferences = { leftClickChords: true, longTouchMs: 0 };

function apply() {
  const fields = new FormData(form);
  document.documentElement.dataset.theme = String(fields.get("theme"));
  root.dataset.tileSize = String(fields.get("tile_size"));
  preferences.leftClickChords = fields.has("left_click_chords");
  preferences.longTouchMs = Number(fields.get("long_touch_ms"));
  root.style.setProperty("--long-touch", `${preferences.longTouchMs}ms`);
}

form.addEventListener("change", apply);
apply();

for (const button of document.querySelectorAll("[data-opens]")) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(button.getAttribute("data-opens") ?? ""));
  button.addEventListener("click", () => dialog.showModal());
}
