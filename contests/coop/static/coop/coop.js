// A team's page is loaded once. Its list names the game, and the game's own topic brings what the
// others do.

import "../games/main.js";
import { showNotice } from "../games/display.js";
import { awaitDealt, game, handle, hearTeam, onChange, progress } from "../games/game.js";
import { ask, byId, write } from "../games/page.js";
import * as team from "../games/team.js";
import "./pointers.js";

const [list, news, dealing] = ["contest", "team-news", "deal"].map(byId);
const again = document.getElementById("play-again");
const percent = (/** @type {number} */ share) => `${Math.round(100 * share)}%`;

let topic = "";
/** The mines that each seat has hit, as the list last said. @type {Map<string, string>} */
let minesHit = new Map();
let isReloading = false;

const listed = () => byId("shares").dataset;
const seats = () => [
  .../** @type {NodeListOf<HTMLElement>} */ (list.querySelectorAll("[data-seat]")),
];

function followList() {
  const { own, role } = list.dataset;
  const ownRow = list.querySelector(`li[data-player="${own}"]`);
  const { host, phase, handle: dealt = "", title = "" } = listed();
  // The server has another page for whoever is removed or has become the host.
  if (!ownRow || phase === "closed" || (host === own) !== (role === "host")) return reload();
  ownRow.classList.add("own");
  write(byId("board-name"), title);
  if (again) again.hidden = phase !== "over";
  if (ownRow.hasAttribute("data-seat") && dealt !== handle()) {
    showNotice("");
    byId("invite").removeAttribute("open");
    awaitDealt(dealt);
  }
  tellOfMines();
  showShares();
}

function reload() {
  if (!isReloading) location.reload();
  isReloading = true;
}

function tellOfMines() {
  const now = new Map(seats().map(({ dataset }) => [dataset.seat ?? "", dataset.hit ?? ""]));
  const fresh = [...now].filter(([seat, words]) => words && words !== minesHit.get(seat));
  if (fresh.length) showNotice(fresh.map(([, words]) => words).join(" "));
  minesHit = now;
}

/** The list is not rendered again for each move, so its figures are kept up here. */
function showShares() {
  if (!game || !team.state || game.handle !== listed().handle) return;
  const safeTiles = team.state.tiles.length - game.mines;
  for (const row of seats()) {
    const figure = /** @type {Element} */ (row.querySelector(".share"));
    write(figure, percent(team.shareOf(row.dataset.seat).opened / safeTiles));
  }
}

/** Its name changes whenever somebody leaves. */
function followTopic() {
  const wanted = team.state?.topic ?? "";
  if (wanted === topic) return;
  topic = wanted;
  const region = `<div data-live="${topic}" data-socketless-seconds="1"></div>`;
  htmx.swap(news, topic && region, { swapStyle: "innerHTML", swapDelay: 0, settleDelay: 0 });
}

news.addEventListener("live:updated", ({ target }) => {
  const region = /** @type {Element} */ (target);
  const [state, tilesAhead] = [region.children[0].textContent, region.children[1]?.outerHTML];
  // Tiles that are sent ahead never wait in the document.
  region.replaceChildren();
  if (state) hearTeam(JSON.parse(state), tilesAhead ?? "");
  else dispatchEvent(new Event("game:sync"));
});
list.addEventListener("live:updated", followList);

dealing.addEventListener("htmx:confirm", (event) => {
  if (progress.status !== "playing") return;
  event.preventDefault();
  ask("confirm-restart", () => /** @type {CustomEvent} */ (event).detail.issueRequest(true));
});
dealing.addEventListener("htmx:configRequest", (event) => {
  const { formData } = /** @type {CustomEvent} */ (event).detail;
  formData.set("shown", listed().handle);
  if (progress.status === "playing") formData.set("gives-up", "");
});

onChange(() => {
  // Without a game to name, a heartbeat would bring the player's solo game.
  if (!game && !handle() && topic) awaitDealt(listed().handle ?? "");
  followTopic();
  showShares();
});
followTopic();
followList();
