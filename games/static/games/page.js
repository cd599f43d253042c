// The elements and the translated texts that the server put on the page.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** The wrapper of the whole game. It is never swapped. */
export const root = byId("game");

const texts = byId("texts").dataset;

/**
 * A text from games/texts.html, with each {name} in it filled in.
 * @param {string} name
 * @param {Record<string, string | number>} [values]
 */
export function text(name, values = {}) {
  return (texts[name] ?? name).replace(/\{(\w+)\}/g, (_, key) => String(values[key]));
}

/** A browser that translates the page changes an element's text. @type {WeakMap<Element, string>} */
const written = new WeakMap();

/**
 * Write only a change, so that nothing is laid out or read aloud twice.
 * @param {Element} element
 * @param {string} content
 */
export function write(element, content) {
  if ((written.get(element) ?? element.textContent) !== content) element.textContent = content;
  written.set(element, content);
}

/** Tell a screen reader. A new element each time, so that the same words twice are read twice.
 * @param {string} words */
export function say(words) {
  const paragraph = document.createElement("p");
  paragraph.textContent = words;
  byId("announcer").replaceChildren(paragraph);
}

/** Whether a finger or a pen pressed last. A browser may send mouse events after their taps. */
export let lastPressWasTouch = false;
addEventListener(
  "pointerdown",
  ({ pointerType }) => {
    lastPressWasTouch = pointerType !== "mouse";
  },
  { capture: true },
);

/**
 * Ask an element's data-address. A failure is told by htmx's events on the element.
 * @param {"get" | "post"} verb
 * @param {HTMLElement} source
 * @param {import("htmx.org").HtmxAjaxHelperContext} options
 */
export const request = (verb, source, options) =>
  htmx.ajax(verb, source.dataset.address ?? "", { source, ...options }).catch(() => {});

/**
 * Open a dialog that asks a question.
 * @param {string} id
 * @param {() => void} onYes
 */
export function ask(id, onYes) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  dialog.returnValue = "";
  dialog.onclose = () => dialog.returnValue === "yes" && onYes();
  dialog.showModal();
}
