// The steps that the server has not acknowledged, in order. They outlive a reload.

import { table } from "./page.js";

/**
 * @typedef {"reveal" | "flag" | "chord"} Action
 * @typedef {{ columns: number, rows: number, mines: number }} Shape
 * @typedef {object} Step
 * @property {number} seq Its place among this page's steps.
 * @property {string} game The game's handle.
 * @property {Action | "new" | "pause" | "resume"} action
 * @property {number} [number] A move's place in its game.
 * @property {number} [tile]
 * @property {Record<string, string>} [choice]
 * @property {Shape} [shape] The board to show until a new game arrives.
 */

const KEY = `outbox:${table.dataset.player}:${location.pathname}`;

/** @type {Step[]} */
export let steps = [];
try {
  steps = JSON.parse(sessionStorage.getItem(KEY) ?? "[]");
} catch {
  // A browser that forbids storage keeps the steps until the page closes.
}
let lastSeq = steps.at(-1)?.seq ?? 0;

function save() {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(steps));
  } catch {
    // As above.
  }
}

/** @param {Omit<Step, "seq">} step */
export function add(step) {
  lastSeq += 1;
  steps.push({ seq: lastSeq, ...step });
  save();
}

/**
 * Remove the steps that match, and give them.
 * @param {(step: Step) => boolean} matches
 */
export function take(matches) {
  const taken = steps.filter(matches);
  if (taken.length) {
    steps = steps.filter((step) => !matches(step));
    save();
  }
  return taken;
}
