// The account forms. Each also works without this script, by loading a page.

/** Ticks off the rules that the password meets. The server sends each rule's pattern.
 * @param {HTMLInputElement} input */
function tickRules(input) {
  const password = input.value.normalize("NFC");
  for (const rule of input.closest(".field")?.querySelectorAll("[data-pattern]") ?? []) {
    const met = new RegExp(rule.getAttribute("data-pattern") ?? "", "su").test(password);
    rule.toggleAttribute("data-met", met);
  }
}

document.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  tickRules(target);
  // The server's complaint was about what stood here before.
  target.removeAttribute("aria-invalid");
  target.closest(".field")?.querySelector("[role=alert]")?.remove();
});

const tabs = [...document.querySelectorAll("a[data-shows]")];
for (const chosen of tabs) {
  chosen.addEventListener("click", (event) => {
    event.preventDefault();
    // Choosing a language loads the page again, which must then show this tab.
    const afterLanguage = document.querySelector("#languages [name=next]");
    afterLanguage?.setAttribute("value", chosen.getAttribute("href") ?? "");
    for (const tab of tabs) {
      const form = /** @type {HTMLElement} */ (
        document.getElementById(tab.getAttribute("data-shows") ?? "")
      );
      form.hidden = tab !== chosen;
      if (tab === chosen) tab.setAttribute("aria-current", "true");
      else tab.removeAttribute("aria-current");
      if (tab === chosen) focusFirst(form, ".field input");
    }
  });
}

/** @param {Element} form @param {string} selector */
function focusFirst(form, selector) {
  const input = form.querySelector(selector);
  if (input instanceof HTMLElement) input.focus();
}

// A refused sign-up comes back without its passwords. Carry them over, so nobody types them again.
/** @type {Map<string, string>} */
const typed = new Map();
const NEW_PASSWORDS = "input[autocomplete=new-password]";

document.addEventListener("htmx:beforeSwap", ({ target }) => {
  if (!(target instanceof HTMLFormElement)) return;
  for (const input of target.querySelectorAll(NEW_PASSWORDS)) {
    if (input instanceof HTMLInputElement) typed.set(input.name, input.value);
  }
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (!(target instanceof HTMLFormElement)) return;
  for (const input of target.querySelectorAll(NEW_PASSWORDS)) {
    if (!(input instanceof HTMLInputElement)) continue;
    input.value = typed.get(input.name) ?? "";
    tickRules(input);
  }
  typed.clear();
  focusFirst(target, "[aria-invalid=true], [name=password]");
});

// A stale form or a rate limit has a page that explains it, and htmx would not show that page.
document.addEventListener("htmx:responseError", (event) => {
  const { status } = /** @type {CustomEvent} */ (event).detail.xhr;
  if (event.target instanceof HTMLFormElement && [403, 429].includes(status)) event.target.submit();
});

// Back would fill in the last name and address for whoever uses this computer next.
addEventListener("pagehide", () => {
  for (const form of document.forms) form.reset();
});
