// Moves a party's page on by itself, when its live lists are no longer what it was made for.

import * as room from "./room.js";

// Long enough to read how one's own game ended.
const VERDICT_MS = 2500;

let isLeavingBoard = false;

/** @param {HTMLElement} party */
function isOutOfDate(party) {
  /** @param {string} name */
  const listed = (name) => party.querySelector(`[data-${name}]`)?.getAttribute(`data-${name}`);
  const { pageStage, pageOptions, pageDoings, nickname, result } = party.dataset;
  const row = room.ownRow();
  return (
    listed("stage") !== pageStage ||
    listed("options") !== pageOptions ||
    (pageDoings && listed("doings") !== pageDoings) ||
    // The host has renamed or removed the viewer, or undone that.
    (row?.querySelector(".name")?.textContent ?? "") !== nickname ||
    (row?.hasAttribute("data-result") && row.getAttribute("data-result") !== result)
  );
}

room.follow(() => {
  const party = document.getElementById("party");
  const hasEnded = room.isAtBoard() && !room.dealtGame();
  if (hasEnded && !isLeavingBoard) {
    htmx.trigger(document.body, "game:sync");
    room.refreshIn(VERDICT_MS);
  }
  isLeavingBoard = hasEnded;
  if (party && !room.dealtGame() && isOutOfDate(party)) room.refreshIn(0);
});

room.waitingRoom.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("[data-renames]") : null;
  const renaming = document.getElementById("rename");
  if (!button || !(renaming instanceof HTMLDialogElement)) return;
  const [member, nickname] = ["member", "nickname"].map(
    (name) => /** @type {HTMLInputElement} */ (renaming.querySelector(`[name=${name}]`)),
  );
  member.value = button.getAttribute("data-renames") ?? "";
  nickname.value = button.closest("li")?.querySelector(".name")?.textContent ?? "";
  renaming.showModal();
  nickname.select();
});

// Whatever the host presses keeps the options that the page shows, though they are not saved.
room.waitingRoom.addEventListener("formdata", ({ formData, target }) => {
  const options = document.getElementById("options");
  if (!(options instanceof HTMLFormElement) || target === options) return;
  for (const [name, value] of new FormData(options)) formData.set(name, value);
});
