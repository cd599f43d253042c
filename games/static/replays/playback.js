// A game as the server recorded it: what each move changed. Nothing here knows the rules.

// A game's clock runs on while its page is closed, and nobody wants to watch that.
const LONGEST_WAIT_MS = 5000;

/**
 * @typedef {object} Shape
 * @property {number} width
 * @property {number} height
 * @property {number} mines
 * @property {string} looks One character for each look that a tile can have.
 * @property {number} lives
 * @property {string} firstLook
 * @property {string} start Each tile's look, if the game began from a given position.
 */

export class Playback {
  /** How many moves have been made. */
  move;

  /**
   * @param {Shape} shape
   * @param {[number, string, number, number, number[], string][]} moves As in recording.py.
   */
  constructor({ width, height, mines, firstLook, start }, moves) {
    this.width = width;
    this.mines = mines;
    /** @type {string[]} */
    this.looks = start ? [...start] : Array(width * height).fill(firstLook);
    this.moves = moves.map(([ms, action, tile, minesLeft, changed, after]) => {
      const before = changed.map((index) => this.looks[index]);
      this.#set(changed, after);
      return { ms, action, tile, minesLeft, changed, before, after };
    });
    this.length = this.move = moves.length;
  }

  get previous() {
    return this.move ? this.moves.at(this.move - 1) : undefined;
  }

  get next() {
    return this.moves.at(this.move);
  }

  /** @param {number} clockMs @param {number} passedMs */
  clockAfter(clockMs, passedMs) {
    return Math.max(clockMs, (this.next?.ms ?? 0) - LONGEST_WAIT_MS) + passedMs;
  }

  /** How many moves are made by then, at the least those made already.
   * @param {number} clockMs */
  moveAt(clockMs) {
    let move = this.move;
    while (move < this.length && this.moves[move].ms <= clockMs) move += 1;
    return move;
  }

  /**
   * Wind to a move, at a cost of the changes on the way.
   * @param {number} move
   * @returns {Set<number>} The tiles that may look different.
   */
  windTo(move) {
    const [from, to] = [this.move, Math.min(Math.max(move, 0), this.length)];
    const passed = this.moves.slice(Math.min(from, to), Math.max(from, to));
    if (to < from) passed.reverse();
    for (const { changed, before, after } of passed) this.#set(changed, to < from ? before : after);
    this.move = to;
    return new Set(passed.flatMap(({ changed }) => changed));
  }

  /**
   * @param {number[]} tiles
   * @param {string | string[]} looks
   */
  #set(tiles, looks) {
    tiles.forEach((tile, index) => {
      this.looks[tile] = looks[index];
    });
  }
}
