// A game as the server recorded it: what each move changed. Nothing here knows the rules.

/**
 * @typedef {object} Recorded
 * @property {number} width
 * @property {number} height
 * @property {number} mines
 * @property {string} looks One character for each look that a tile can have.
 * @property {string} firstLook
 * @property {[number, string, number, number, number[], string][]} frames As in film.py.
 */

export class Film {
  /** How many moves have been made. */
  move;

  /** @param {Recorded} recorded */
  constructor({ width, height, mines, firstLook, frames }) {
    this.width = width;
    this.mines = mines;
    /** @type {string[]} */
    this.looks = Array(width * height).fill(firstLook);
    this.frames = frames.map(([ms, action, tile, minesLeft, changed, after]) => {
      const before = changed.map((index) => this.looks[index]);
      this.#set(changed, after);
      return { ms, action, tile, minesLeft, changed, before, after };
    });
    this.length = this.move = frames.length;
  }

  get previous() {
    return this.move ? this.frames.at(this.move - 1) : undefined;
  }

  get next() {
    return this.frames.at(this.move);
  }

  /**
   * Wind to a move, at a cost of the changes on the way.
   * @param {number} move
   * @returns {Set<number>} The tiles that may look different.
   */
  windTo(move) {
    const [from, to] = [this.move, Math.min(Math.max(move, 0), this.length)];
    const passed = this.frames.slice(Math.min(from, to), Math.max(from, to));
    if (to < from) passed.reverse();
    for (const { changed, before, after } of passed) this.#set(changed, to < from ? before : after);
    this.move = to;
    return new Set(passed.flatMap((frame) => frame.changed));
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
