// A team's page is loaded once. Its list names the game, and the game's own topic brings what the
// others do.

import "../games/main.js";
import { showNotice } from "../games/display.js";
import { awaitDealt, game, handle, onChange, progress } from "../games/game.js";
import * as outbox from "../games/outbox.js";
import { ask, byId, write } from "../games/page.js";
import * as team from "../games/team.js";
import "./pointers.js";

const [list, news] = ["contest", "team-news"].map(byId);
const [dealing, problem, openPanel] = ["deal", "deal-problem", "open-ranking"].map(byId);
const again = document.getElementById("play-again");
const percent = (/** @type {number} */ share) => `${Math.round(100 * share)}%`;

let topic = "";
/** @type {"" | "due" | "begun"} */
let reloading = "";

const listed = () => byId("shares").dataset;
const seats = () => [
  .../** @type {NodeListOf<HTMLElement>} */ (list.querySelectorAll("[data-seat]")),
];

/** What the list says of the mines that each seat has hit. */
const readMinesHit = () => new Map(seats().map(({ dataset }) => [dataset.seat, dataset.hit]));
let minesHit = readMinesHit();

const isUnderWay = () => (game ? progress.status === "playing" : listed().phase === "running");

function followList() {
  const { own, role } = list.dataset;
  const ownRow = list.querySelector(`li[data-player="${own}"]`);
  const { host, phase, handle: dealt = "", title = "" } = listed();
  // The server has another page for whoever is removed or has become the host.
  if (!ownRow || phase === "closed" || (host === own) !== (role === "host")) {
    reloading ||= "due";
    return reloadIfDue();
  }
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

/** With moves on their way, the browser would ask first. */
function reloadIfDue() {
  if (reloading !== "due" || outbox.steps.length) return;
  reloading = "begun";
  location.reload();
}

function tellOfMines() {
  const now = readMinesHit();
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
  if (state) team.hear(JSON.parse(state), tilesAhead ?? "");
  else dispatchEvent(new Event("game:sync"));
});
list.addEventListener("live:updated", followList);

dealing.addEventListener("htmx:confirm", (event) => {
  if (!isUnderWay()) return;
  event.preventDefault();
  ask("confirm-restart", () => /** @type {CustomEvent} */ (event).detail.issueRequest(true));
});
dealing.addEventListener("htmx:configRequest", (event) => {
  const { formData } = /** @type {CustomEvent} */ (event).detail;
  formData.set("shown", listed().handle);
  if (isUnderWay()) formData.set("gives-up", "");
});
// On a phone the form may be out of sight, and a notice never is.
problem.addEventListener("htmx:afterSwap", () => showNotice(problem.textContent ?? ""));

onChange(() => {
  const hasLostGame = !game && !handle() && topic;
  followTopic();
  // Without a game to name, a heartbeat would bring the player's solo game.
  if (hasLostGame) awaitDealt(listed().handle ?? "");
  showShares();
  reloadIfDue();
});
team.begin(/** @type {HTMLTemplateElement} */ (byId("samples")));
followTopic();
followList();
// On a phone, a large board would leave no room for the invitation.
if (byId("invite").hasAttribute("open") && openPanel.offsetParent) openPanel.click();
