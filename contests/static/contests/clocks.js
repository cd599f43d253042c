// Counts down each element with data-clock, which holds the milliseconds that it starts from.

import { formatTime } from "../site/site.js";

export const TICK_MS = 250;
const DAY_MS = 86_400_000;
const DAYS = new Intl.NumberFormat(document.documentElement.lang, {
  style: "unit",
  unit: "day",
  unitDisplay: "long",
});

/** When each clock reaches zero, by this device's time. @type {WeakMap<Element, number>} */
const zeros = new WeakMap();

/** @param {HTMLElement} clock */
export function msLeft(clock) {
  const zero = zeros.get(clock) ?? Date.now() + Number(clock.dataset.clock);
  zeros.set(clock, zero);
  return zero - Date.now();
}

/** Such as "6 days 23:59:59". @param {number} ms */
function withDays(ms) {
  const days = Math.ceil(ms / DAY_MS) - 1;
  if (days < 1) return formatTime(ms);
  return `${DAYS.format(days)} ${formatTime(ms - days * DAY_MS).padStart(7, "0:00:00")}`;
}

export function tick() {
  for (const clock of document.querySelectorAll("[data-clock]")) {
    if (!(clock instanceof HTMLElement)) continue;
    const text = withDays(Math.min(msLeft(clock), Number(clock.dataset.most) || Infinity));
    if (clock.textContent !== text) clock.textContent = text;
  }
}

tick();
setInterval(tick, TICK_MS);
addEventListener("htmx:afterSwap", tick);
