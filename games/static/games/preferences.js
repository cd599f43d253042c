// Preferences take effect as they are changed. Each change waits here until the server has stored it.

import { load, store } from "../site/site.js";
import { isNobody } from "./connection.js";
import { changed, onChange } from "./game.js";
import { byId, request, root } from "./page.js";

const KEY = `preferences:${root.dataset.player}`;

const form = /** @type {HTMLFormElement} */ (byId("preferences-form"));

export const preferences = {
  leftClickChords: true,
  questionMarks: false,
  sounds: false,
  longTouchMs: 0,
};

/** Only these are sent, so that an old page undoes no change made elsewhere.
 * @type {Record<string, string>} */
const unsaved = load("sessionStorage", KEY, {});
let isSaving = false;
/** A visitor's cookie has these. Their first move may overtake it, so the guest is sent them too.
 * @type {Record<string, string>} */
let savedAsVisitor = {};

export const hasUnsaved = () => Object.keys(unsaved).length > 0;

function apply() {
  const fields = new FormData(form);
  document.documentElement.dataset.theme = String(fields.get("theme"));
  root.dataset.tileSize = String(fields.get("tile_size"));
  preferences.leftClickChords = fields.has("left_click_chords");
  preferences.questionMarks = fields.has("question_marks");
  preferences.sounds = fields.has("sounds");
  preferences.longTouchMs = Number(fields.get("long_touch_ms"));
  root.style.setProperty("--long-touch", `${preferences.longTouchMs}ms`);
}

async function save() {
  if (isSaving || !hasUnsaved()) return;
  const sent = { ...unsaved };
  if (isNobody) Object.assign(savedAsVisitor, sent);
  let isSettled = false;
  isSaving = true;
  await request("post", form, {
    values: { ...sent, changed: Object.keys(sent), player: root.dataset.player },
    handler(_, { xhr }) {
      // A value that the server refuses would be refused again.
      isSettled = [204, 422].includes(xhr.status);
    },
  });
  isSaving = false;
  if (!isSettled) return;
  for (const name in sent) if (unsaved[name] === sent[name]) delete unsaved[name];
  store("sessionStorage", KEY, unsaved);
  save();
}

form.addEventListener("change", ({ target }) => {
  const { name, type, checked, value } = /** @type {HTMLInputElement} */ (target);
  unsaved[name] = type === "checkbox" ? String(checked) : value;
  store("sessionStorage", KEY, unsaved);
  apply();
  changed();
  save();
});
// Any reply, a heartbeat's too, shows that the server is within reach.
onChange((answer) => {
  if (!answer) return;
  if (!isNobody && !isSaving) {
    Object.assign(unsaved, { ...savedAsVisitor, ...unsaved });
    savedAsVisitor = {};
  }
  save();
});
addEventListener("online", save);

for (const [name, value] of Object.entries(unsaved)) {
  const field = form.elements.namedItem(name);
  if (field instanceof HTMLSelectElement) field.value = value;
  if (field instanceof HTMLInputElement) field.checked = value === "true";
}
apply();

for (const button of document.querySelectorAll("[data-opens]")) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(button.getAttribute("data-opens") ?? ""));
  button.addEventListener("click", () => dialog.showModal());
}
