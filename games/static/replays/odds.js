// Lays the server's odds over the replay's board.

/** @typedef {{note: string, groups: {label: number, text: string, tiles: number[]}[]}} Odds */

const TIMEOUT_MS = 30_000;
const RETRY_MS = [1000, 3000, 10_000];

export class OddsLayer {
  #move = 0;
  #isFetching = false;
  #retryTimer = 0;
  /** @type {HTMLElement[]} */
  #labelled = [];

  /**
   * @param {import("./screen.js").Screen} screen
   * @param {HTMLInputElement} toggle
   * @param {HTMLElement} note
   */
  constructor(screen, toggle, note) {
    this.screen = screen;
    this.toggle = toggle;
    this.note = note;
    // A finger cannot hover, so a tap gives the finer figure.
    screen.view.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLElement && target.title) note.textContent = target.title;
    });
  }

  /**
   * Show the odds after a move if they are switched on. One request is out at a time, and the
   * moves that pass meanwhile are skipped.
   * @param {number} move
   */
  async show(move, failures = 0) {
    clearTimeout(this.#retryTimer);
    this.#move = move;
    this.screen.view.dataset.odds = this.toggle.checked ? "stale" : "off";
    if (!this.toggle.checked) return this.#draw({ note: "", groups: [] });
    if (this.#isFetching) return;
    this.#isFetching = true;
    const { odds, hasFailed } = await this.#fetch(move);
    this.#isFetching = false;
    if (!this.toggle.checked) return;
    if (move !== this.#move) {
      this.show(this.#move);
      return;
    }
    this.#draw(odds);
    this.screen.view.dataset.odds = "current";
    if (hasFailed && failures < RETRY_MS.length) {
      this.#retryTimer = setTimeout(() => this.show(move, failures + 1), RETRY_MS[failures]);
    }
  }

  /**
   * @param {number} move
   * @returns {Promise<{ odds: Odds, hasFailed: boolean }>}
   */
  async #fetch(move) {
    const { url = "", failed = "" } = this.toggle.dataset;
    try {
      const signal = AbortSignal.timeout(TIMEOUT_MS);
      const response = await fetch(url.replace(/0\/$/, `${move}/`), { signal });
      return { odds: await response.json(), hasFailed: !response.ok };
    } catch {
      return { odds: { note: failed, groups: [] }, hasFailed: true };
    }
  }

  /** @param {Odds} odds */
  #draw({ note, groups }) {
    for (const tile of this.#labelled) {
      tile.removeAttribute("data-percent");
      tile.removeAttribute("title");
    }
    this.#labelled = groups.flatMap(({ label, text, tiles }) =>
      tiles.map((index) => {
        const tile = this.screen.tiles[index];
        tile.dataset.percent = String(label);
        tile.title = text;
        return tile;
      }),
    );
    this.note.textContent = note;
  }
}
