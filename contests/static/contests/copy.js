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
  if (!(target instanceof HTMLElement) || !target.dataset.copies) return;
  const field = /** @type {HTMLInputElement} */ (document.getElementById(target.dataset.copies));
  const isCopied = await copy(field);
  if (isCopied) target.focus();
  else field.focus();
  const status = /** @type {Element} */ (target.nextElementSibling);
  status.textContent = (isCopied ? target.dataset.done : target.dataset.failed) ?? "";
});
