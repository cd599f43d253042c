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

/**
 * Write only a change, so that nothing is laid out or read aloud twice.
 * @param {Element} element
 * @param {string} content
 */
export function write(element, content) {
  if (element.textContent !== content) element.textContent = content;
}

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
