// What opens and closes around the board on one screen (phone.css): the menu, the level picker, the
// panel and the hint. None of them may hide the tile that the player needs to see.

import * as board from "./board.js";
import { draw } from "./display.js";
import { awaitedGame, game, handle, isOver, onChange, progress } from "./game.js";
import { NAMED_TILES } from "./marks.js";
import { byId, root, write } from "./page.js";
import { show } from "./zoom.js";

// Less shows nothing of use. Sideways, phone.css centres the board by the same width.
const LEAST_PANEL = { width: 208, height: 64 };

const [panel, side, rankingButton] = ["panel", "game-side", "open-ranking"].map(byId);
const [picker, hint] = ["picker", "hint"].map((id) => document.getElementById(id));
const messages = panel.querySelectorAll(".messages");
const dropDowns = [...document.querySelectorAll("#open-menu, #open-picker")];

function closeDropDowns() {
  for (const button of dropDowns) button.setAttribute("aria-expanded", "false");
}

for (const button of dropDowns) {
  button.addEventListener("click", () => {
    button.setAttribute("aria-expanded", String(button.getAttribute("aria-expanded") !== "true"));
  });
}
addEventListener("keydown", ({ key }) => {
  const open = dropDowns.find((button) => button.getAttribute("aria-expanded") === "true");
  if (key !== "Escape" || !(open instanceof HTMLElement)) return;
  closeDropDowns();
  open.focus();
});
addEventListener("focusin", ({ target }) => {
  if (target instanceof Element && !target.closest(".site-header, .game-top")) closeDropDowns();
});
// Back may bring the page as it was left.
addEventListener("pagehide", closeDropDowns);

picker?.addEventListener("submit", closeDropDowns);
picker?.addEventListener("pointerup", ({ target }) => {
  // Not on change, which an arrow key makes too. A custom board still needs its size.
  if (!(target instanceof HTMLInputElement) || target.type !== "radio") return;
  const closeIfChosen = () => picker.querySelector("[value=custom]:checked") ?? closeDropDowns();
  target.addEventListener("click", closeIfChosen, { once: true });
});

/** The level on the board, which in mid-game need not be the one in the picker. */
function nameLevel() {
  const shown = awaitedGame()?.choice ?? game;
  /** @param {"level" | "mode"} name */
  const label = (name) =>
    picker
      ?.querySelector(`[name=${name}]${shown ? `[value="${shown[name]}"]` : ":checked"}`)
      ?.parentElement?.textContent?.trim();
  const isClassic = picker?.querySelector("[name=mode]")?.parentElement?.textContent?.trim();
  const names = [label("level"), label("mode")].filter((name) => name !== isClassic);
  write(byId("level-name"), names.join(" · "));
}

/** @param {boolean} isExpanded */
function expand(isExpanded) {
  rankingButton.setAttribute("aria-expanded", String(isExpanded));
  panel.classList.toggle("expanded", isExpanded);
  if (isExpanded) panel.classList.remove("cramped");
  panel.scrollTop = 0;
  if (isExpanded)
    (side.querySelector(".card [data-live]")?.closest(".card") ?? side).scrollIntoView();
}
rankingButton.addEventListener("click", () =>
  expand(rankingButton.getAttribute("aria-expanded") !== "true"),
);

new ResizeObserver(([{ contentRect: room }]) => {
  const scrolls = getComputedStyle(panel).overflowY === "auto";
  const isCramped = room.width < LEAST_PANEL.width || room.height <= LEAST_PANEL.height;
  panel.classList.toggle("cramped", scrolls && isCramped);
  if (scrolls && !isCramped) panel.tabIndex = 0;
  else panel.removeAttribute("tabindex");
}).observe(panel);

function showWhatMatters() {
  if (isOver()) show([...board.element.querySelectorAll(`[data-tile=exploded], ${NAMED_TILES}`)]);
}

function keepHintOffItsTiles() {
  const tiles = [...board.element.querySelectorAll(NAMED_TILES)];
  if (!hint || !tiles.length) return;
  /** @param {boolean} isOtherSide */
  const covered = (isOtherSide) => {
    hint.classList.toggle("other-side", isOtherSide);
    const { top, bottom, left } = hint.getBoundingClientRect();
    return tiles.filter((tile) => {
      const box = tile.getBoundingClientRect();
      const reach = 1.5 * box.width;
      return box.bottom + reach > top && box.top - reach < bottom && box.right + reach > left;
    }).length;
  };
  hint.classList.toggle("other-side", covered(true) < covered(false));
}
hint?.addEventListener("click", ({ target }) => {
  if (!(/** @type {Element} */ (target).closest("a, summary"))) hint.classList.toggle("other-side");
});

// Unfolding the coach's alternative changes the marks. The event does not bubble.
panel.addEventListener(
  "toggle",
  () => {
    draw();
    showWhatMatters();
  },
  { capture: true },
);

// On the root, so that the listeners that mark the tile have run.
root.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target === hint) keepHintOffItsTiles();
  else if (target instanceof Element && target.closest("#coach")) showWhatMatters();
});
addEventListener("resize", () => {
  showWhatMatters();
  keepHintOffItsTiles();
});

let shownBefore = "";
function followGame() {
  const shown = `${handle()} ${progress.status}`;
  if (shown === shownBefore) return;
  shownBefore = shown;
  root.toggleAttribute("data-over", isOver());
  root.toggleAttribute("data-under-way", progress.status !== "idle" && !isOver());
  if (picker) nameLevel();
  if (progress.status !== "playing" && rankingButton.getAttribute("aria-expanded") === "true")
    expand(false);
  if (isOver()) requestAnimationFrame(showVerdict);
}

function showVerdict() {
  panel.scrollTop = 0;
  showWhatMatters();
}

onChange((answer) => {
  followGame();
  // What the page arrived with has been read by the time that the player plays on.
  if (answer?.acknowledged.length) for (const message of messages) message.remove();
});
followGame();
