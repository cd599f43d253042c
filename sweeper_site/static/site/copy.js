// A button with data-copies="ID" copies that field, and says so in the element after it.

/** @param {HTMLInputElement} field */
async function copy(field) {
  field.select();
  // Browsers offer navigator.clipboard only over HTTPS and on localhost, and may refuse it there.
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

addEventListener("click", async ({ target }) => {
  // A browser that translates the page wraps the button's text in elements.
  const button = target instanceof Element ? target.closest("[data-copies]") : null;
  if (!(button instanceof HTMLElement)) return;
  const { copies = "", done = "", failed = "" } = button.dataset;
  const field = /** @type {HTMLInputElement} */ (document.getElementById(copies));
  const isCopied = await copy(field);
  (isCopied ? button : field).focus();
  /** @type {Element} */ (button.nextElementSibling).textContent = isCopied ? done : failed;
});
