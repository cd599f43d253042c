// Moves a party's page on by itself, when its live list is no longer what the page was made for.

// Long enough to read how one's own game ended.
const VERDICT_MS = 2500;
const RETRY_MS = 1000;
const ANSWER_MS = 10_000;

const party = document.getElementById("party");
const hasBoard = document.getElementById("game") !== null;
const renaming = /** @type {HTMLDialogElement | null} */ (document.getElementById("rename"));
let timer = 0;
let sentAt = -Infinity;

/** Loading a page while the site is away would leave the player on the browser's error page. */
async function reload() {
  const answer = await fetch("/live/", { redirect: "manual" }).catch(() => null);
  // News of a host's form can come before its answer, which a reload would cut off.
  const isSending = performance.now() - sentAt < ANSWER_MS;
  if (answer && answer.status < 500 && !isSending && !renaming?.open)
    location.replace(location.pathname);
  else reloadIn(RETRY_MS);
}

/** @param {number} ms */
function reloadIn(ms) {
  clearTimeout(timer);
  timer = setTimeout(reload, ms);
}

/** @param {string} name */
const listed = (name) => party?.querySelector(`[data-${name}]`)?.getAttribute(`data-${name}`);

function follow() {
  const stage = listed("stage");
  if (!party || !stage || renaming?.open) return;
  const { pageStage, pageOptions, pageDoings, own, nickname, standing } = party.dataset;
  const row = party.querySelector(`li[data-player="${own}"]`);
  row?.classList.add("own");
  if (stage !== pageStage)
    return reloadIn(hasBoard && !stage.startsWith("running") ? VERDICT_MS : 0);
  if (!hasBoard && listed("options") !== pageOptions) reloadIn(0);
  if (!hasBoard && pageDoings && listed("doings") !== pageDoings) reloadIn(0);
  // The host has renamed or removed the viewer, or undone that.
  if ((row?.querySelector(".name")?.textContent ?? "") !== nickname) reloadIn(0);
  if (row?.hasAttribute("data-standing") && row.getAttribute("data-standing") !== standing)
    reloadIn(0);
}

party?.addEventListener("live:updated", follow);
renaming?.addEventListener("close", follow);
addEventListener("submit", ({ submitter }) => {
  if (!hasBoard && submitter?.getAttribute("formmethod") !== "dialog") sentAt = performance.now();
});
follow();

party?.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("[data-renames]") : null;
  if (!button || !renaming) return;
  const [member, nickname] = ["member", "nickname"].map(
    (name) => /** @type {HTMLInputElement} */ (renaming.querySelector(`[name=${name}]`)),
  );
  member.value = button.getAttribute("data-renames") ?? "";
  nickname.value = button.closest("li")?.querySelector(".name")?.textContent ?? "";
  renaming.showModal();
  nickname.select();
});

// Whatever the host presses keeps the options that the page shows, though they are not saved.
document.querySelector("main")?.addEventListener("formdata", ({ formData, target }) => {
  const options = document.getElementById("options");
  if (!(options instanceof HTMLFormElement) || target === options) return;
  for (const [name, value] of new FormData(options)) formData.set(name, value);
});
