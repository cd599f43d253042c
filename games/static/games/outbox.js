// The steps that the server has not acknowledged, in order. They outlive a reload.

import { load, store } from "../site/site.js";
import { root } from "./page.js";

/**
 * @typedef {"reveal" | "flag" | "chord"} Action
 * @typedef {{ columns: number, rows: number, mines: number }} Shape
 * @typedef {object} Step
 * @property {number} seq Its place among this page's steps.
 * @property {string} game The game's handle.
 * @property {Action | "new" | "pause" | "resume"} action
 * @property {number} [number] A move's place in its game.
 * @property {number} [tile]
 * @property {number[]} [flags] On a shared board: the flags that its player saw on and around the tile.
 * @property {boolean} [blind] On a shared board: its player saw no open tile.
 * @property {Record<string, string>} [choice]
 * @property {{ game: string, count: number }} [seen] What the page showed at New game or Pause.
 *   The server refuses either if the game has gone further elsewhere.
 * @property {Shape} [shape] The board to show until a new game arrives.
 */

const KEY = `outbox:${root.dataset.player}:${location.pathname}`;
const REMEMBERED_STEPS = 50;

/** @type {{ steps: Step[], made: { step: Step, at: number }[] }} */
const kept = load("sessionStorage", KEY, { steps: [], made: [] });
// A page plays on while the next one loads, whose board may lack those steps. They go again.
const late = kept.made.filter(({ at }) => at >= performance.timeOrigin);

export let steps = [...late.map(({ step }) => step), ...kept.steps];
/** The steps last acknowledged, for the page that follows this one. @type {typeof kept.made} */
let made = [];
let lastSeq = steps.at(-1)?.seq ?? 0;

export const save = () => store("sessionStorage", KEY, { steps, made });

/** The caller saves it. @param {Omit<Step, "seq">} step */
export function add(step) {
  lastSeq += 1;
  steps.push({ seq: lastSeq, ...step });
}

/** Remove the steps up to a number, and give them. @param {number} seq */
export function acknowledge(seq) {
  const isMade = (/** @type {Step} */ step) => step.seq <= seq;
  const latest = steps.filter(isMade).map((step) => ({ step, at: Date.now() }));
  made = [...made, ...latest].slice(-REMEMBERED_STEPS);
  return take(isMade);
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
