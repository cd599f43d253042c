// Shows what an update did to a ranking: rows slide to their places, and a better one is marked.
//
// A list has data-ranking. Each row has data-player and data-value, with data-more if more is
// better, and data-key if a player can have several rows.

import { formatNumber } from "../site/site.js";

const MARK_MS = 6000;
const SLIDE = { duration: 500, easing: "ease-in-out" };
const ROWS = "[data-ranking] > [data-value]";
// The rank after the top 3. A list that starts later has the rows before it on another page.
const FIRST_LOWER_RANK = 4;
const MOST_REMEMBERED = 500;

/** The last value of each row, so that one that moves to another list is not taken for new.
 * @type {Map<string, number>} */
const values = new Map();
/** The gain of each row that is marked, which outlasts further updates.
 * @type {Map<string, { gain: string }>} */
const marks = new Map();
const voice = document.createElement("p");
voice.className = "visually-hidden";
voice.id = "top3-news";
voice.setAttribute("aria-live", "polite");
// Also without a list: a game's page gets one when its level changes.
document.body.append(voice);

/** @param {ParentNode} parent */
const rowsIn = (parent) => [
  .../** @type {NodeListOf<HTMLElement>} */ (parent.querySelectorAll(ROWS)),
];
/** @param {HTMLElement} row */
const keyOf = ({ parentElement, dataset }) =>
  `${parentElement?.dataset.ranking} ${dataset.key ?? dataset.player}`;
const figureOf = (/** @type {HTMLElement} */ row) => Number(row.dataset.value);
/** @param {HTMLElement} row @param {number} value */
const beats = (row, value) =>
  "more" in row.dataset ? figureOf(row) > value : figureOf(row) < value;
const order = (/** @type {HTMLElement[]} */ rows) =>
  rows.map(({ dataset }) => `${dataset.player} ${dataset.value}`).join();
const topOf = (/** @type {HTMLElement} */ row) => row.getBoundingClientRect().top + scrollY;

/** Pushed rows are the same for every viewer, so the page finds its own.
 * @param {ParentNode} parent */
export function markOwnRows(parent) {
  const { player } = document.body.dataset;
  if (!player) return;
  for (const row of parent.querySelectorAll(`li[data-player="${player}"]`)) {
    row.classList.add("own");
  }
}

/**
 * Call it before an element's content is replaced, and its result with the element afterwards.
 * @param {HTMLElement} element
 * @returns {(element: HTMLElement) => void}
 */
export function followRows(element) {
  const hasRows = element.matches("[data-ranking]") || element.querySelector("[data-ranking]");
  const onPage = hasRows ? rowsIn(document) : [];
  const before = rowsIn(element);
  const tops = new Map([...onPage, ...before].map((row) => [keyOf(row), topOf(row)]));
  for (const row of onPage) if (!values.has(keyOf(row))) remember(row);
  const said = order(before);

  return (changed) => {
    markOwnRows(changed);
    const rows = rowsIn(changed);
    for (const row of rows) {
      const known = values.get(keyOf(row));
      if (known === undefined ? !wasOutOfSight(row, before, rows) : beats(row, known)) {
        mark(keyOf(row), known === undefined ? "" : gain(row, known));
      }
      remember(row);
      showMark(row);
    }
    if (!document.hidden && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      slide(rows, tops);
    }
    // A list that is not displayed has no height.
    const isNews = changed.dataset.says && changed.offsetHeight && order(rows) !== said;
    if (isNews) voice.textContent = summary(changed);
  };
}

/** @param {HTMLElement} row */
function remember(row) {
  values.delete(keyOf(row));
  values.set(keyOf(row), figureOf(row));
  const [oldest] = values.keys();
  if (values.size > MOST_REMEMBERED) values.delete(oldest);
}

/**
 * Whether a row is new only to this list, which it enters at one end because others have moved.
 * @param {HTMLElement} row
 * @param {HTMLElement[]} before
 * @param {HTMLElement[]} rows
 */
function wasOutOfSight(row, before, rows) {
  const [first, last] = [before.at(0), before.at(-1)];
  if (!first || !last) return false;
  const { start } = /** @type {HTMLOListElement} */ (row.parentElement);
  if (start > FIRST_LOWER_RANK && beats(row, figureOf(first))) return true;
  return rows.length <= before.length && !beats(row, figureOf(last));
}

/** @param {HTMLElement} row @param {number} from */
function gain(row, from) {
  const decimals = row.dataset.value?.split(".")[1]?.length ?? 0;
  const change = figureOf(row) - from;
  return (change < 0 ? "−" : "+") + formatNumber(Math.abs(change), decimals);
}

/** @param {string} key @param {string} gain */
function mark(key, gain) {
  const own = { gain };
  marks.set(key, own);
  setTimeout(() => {
    if (marks.get(key) !== own) return;
    marks.delete(key);
    rowsIn(document).forEach(showMark);
  }, MARK_MS);
}

/** @param {HTMLElement} row */
function showMark(row) {
  const shown = marks.get(keyOf(row));
  if (shown) row.dataset.gain = shown.gain;
  else delete row.dataset.gain;
}

/** @param {HTMLElement[]} rows @param {Map<string, number>} tops Where they were. */
function slide(rows, tops) {
  // All are measured before any moves.
  const distances = rows.map((row) => (tops.get(keyOf(row)) ?? NaN) - topOf(row));
  rows.forEach((row, index) => {
    const distance = distances[index];
    if (Number.isNaN(distance)) {
      row.animate({ translate: ["0 0.75rem", "0 0"], opacity: [0, 1] }, SLIDE);
    } else if (Math.abs(distance) >= 1) {
      row.animate({ translate: [`0 ${distance}px`, "0 0"] }, SLIDE);
    }
  });
}

/** What a screen reader is told of a list that has data-says.
 * @param {HTMLElement} list */
function summary(list) {
  if (!list.dataset.says) return "";
  const rows = rowsIn(list).map((row) =>
    [".place", ".name", ".time"].map((part) => row.querySelector(part)?.textContent?.trim()),
  );
  const text = rows.map((parts) => parts.join(" ")).join("; ");
  return text && list.dataset.says.replace("{rows}", () => text);
}
