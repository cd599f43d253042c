// Draws the other racers' boards, once the server has given this page their positions.

import { paint } from "../watching/painting.js";
import * as room from "./room.js";

const frame = /** @type {HTMLTemplateElement} */ (document.getElementById("rivals-frame"));
const [section, sample] = frame.content.children;
/** By player. @type {Map<string | undefined, HTMLElement>} */
const figures = new Map();

/** Under the racer's own board, or in the panel where the page is one screen. */
function place() {
  const area = room.isAtBoard() ? document.querySelector(".board-area") : room.waitingRoom;
  if (!area) return;
  if (getComputedStyle(area).display === "contents") {
    const own = document.getElementById("place");
    if (own?.nextElementSibling !== section) own?.after(section);
  } else if (section.parentElement !== area) area.append(section);
  area.classList.add("with-rivals");
}

function draw() {
  const source = document.getElementById("rivals-source");
  if (!source) return;
  // A racer who ends the race has the replays, and their board should stay as it is.
  if (room.isAtBoard() && !figures.size && !source.querySelector("[data-live]")) return;
  const all = /** @type {NodeListOf<HTMLElement>} */ (source.querySelectorAll("[data-racer]"));
  const others = [...all].filter(({ dataset }) => dataset.racer !== room.waitingRoom.dataset.own);
  for (const [racer, figure] of figures) {
    if (others.some(({ dataset }) => dataset.racer === racer)) continue;
    figure.remove();
    figures.delete(racer);
  }
  for (const { dataset, innerHTML } of others) {
    const figure = figures.get(dataset.racer) ?? addFigure(dataset.racer);
    if (figure.children[0].innerHTML !== innerHTML) figure.children[0].innerHTML = innerHTML;
    paint(/** @type {HTMLElement} */ (figure.querySelector(".board")), dataset);
  }
  place();
}

/** @param {string | undefined} racer */
function addFigure(racer) {
  const figure = /** @type {HTMLElement} */ (section.appendChild(sample.cloneNode(true)));
  figure.dataset.racer = racer;
  figures.set(racer, figure);
  return figure;
}

room.follow(draw);
addEventListener("htmx:afterSettle", draw);
addEventListener("resize", () => figures.size && place());
