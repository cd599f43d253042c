// Keeps what is typed into the leaderboard's search in the links of its tabs.

const field = /** @type {HTMLInputElement} */ (document.getElementById("player-name"));

function keepSearch() {
  const name = field.value.trim();
  for (const tab of document.querySelectorAll(".filters a")) {
    const address = new URL(/** @type {HTMLAnchorElement} */ (tab).href);
    if (name) address.searchParams.set("name", name);
    else address.searchParams.delete("name");
    tab.setAttribute("href", address.pathname + address.search);
  }
}

field.addEventListener("input", keepSearch);
// Something may have been typed before this ran, or be put back by the browser after Back.
addEventListener("pageshow", keepSearch);
