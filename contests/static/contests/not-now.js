// Puts a party's banner away for good in this browser. The member did not ask for it.

import { load, store } from "../site/site.js";

const banner = /** @type {HTMLElement} */ (document.getElementById("party-banner"));
const button = () => /** @type {HTMLButtonElement | null} */ (banner.querySelector("#not-now"));
let declined = load("localStorage", "declined-party", "");

function follow() {
  banner.hidden = button()?.value === declined;
}

banner.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  declined = target.value;
  store("localStorage", "declined-party", declined);
  follow();
});
banner.addEventListener("live:updated", follow);
follow();
