// The replay's board: copies of the server's tiles, in a view that scrolls to follow the play.

const MARGIN_TILES = 2;

/** @param {string} size @returns {import("./playback.js").Shape} */
export function shapeOf(size) {
  const [width, height, mines] = size.split(" ").map(Number);
  const { looks = "", firstLook = "" } = document.getElementById("samples")?.dataset ?? {};
  return { looks, firstLook, width, height, mines, lives: 1, start: "" };
}

export class Screen {
  /** @type {Map<string, number>} */
  #marked = new Map();
  /** @type {import("../games/marks.js").Mark[]} */
  #proof = [];

  /**
   * @param {HTMLElement} view
   * @param {HTMLTemplateElement} samples A tile for each of `shape.looks`.
   * @param {import("./playback.js").Shape} shape
   */
  constructor(view, samples, shape) {
    const tilesOf = (/** @type {ParentNode} */ parent) => [
      .../** @type {NodeListOf<HTMLElement>} */ (parent.querySelectorAll("[data-tile]")),
    ];
    this.view = view;
    this.tiles = tilesOf(view);
    this.samples = tilesOf(samples.content);
    this.looks = shape.looks;
    view.style.setProperty("--columns", String(shape.width));
    view.style.setProperty("--rows", String(shape.height));
    view.addEventListener("scroll", () => this.#showOverflow(), { passive: true });
    const observer = new ResizeObserver(() => this.#showOverflow());
    for (const box of [view, ...view.children]) observer.observe(box);
  }

  /**
   * A screen with an untouched board, for a page to put its `view` in.
   * @param {HTMLTemplateElement} samples
   * @param {import("./playback.js").Shape} shape
   */
  static blank(samples, shape) {
    const [view, board] = [document.createElement("div"), document.createElement("div")];
    const sampleRow = samples.content.children[0];
    const tile = sampleRow.children[shape.looks.indexOf(shape.firstLook)];
    const row = sampleRow.cloneNode();
    for (let x = 0; x < shape.width; x++) row.appendChild(tile.cloneNode(true));
    for (let y = 0; y < shape.height; y++) board.append(row.cloneNode(true));
    board.className = "board";
    view.append(board);
    return new Screen(view, samples, shape);
  }

  /**
   * The same, on a page that has games/replays/samples.html.
   * @param {string} size The width, the height and the mines.
   */
  static ofSize(size) {
    const samples = /** @type {HTMLTemplateElement} */ (document.getElementById("samples"));
    return Screen.blank(samples, shapeOf(size));
  }

  /**
   * @param {Iterable<number>} tiles
   * @param {string[]} looks
   */
  draw(tiles, looks) {
    for (const index of tiles) {
      const sample = this.samples[this.looks.indexOf(looks[index])];
      const { tile: look, hit } = this.tiles[index].dataset;
      if (look === sample.dataset.tile && hit === sample.dataset.hit) continue;
      const tile = /** @type {HTMLElement} */ (sample.cloneNode(true));
      this.tiles[index].replaceWith(tile);
      this.tiles[index] = tile;
    }
  }

  /**
   * Move an attribute to a tile, or take it off the board.
   * @param {string} attribute
   * @param {number | undefined} index
   */
  mark(attribute, index, value = "") {
    const before = this.#marked.get(attribute);
    if (before !== undefined) this.tiles[before].removeAttribute(attribute);
    if (index === undefined) return;
    this.tiles[index].setAttribute(attribute, value);
    this.#marked.set(attribute, index);
  }

  /** @param {import("../games/marks.js").Mark[]} marks In place of those that were there. */
  showProof(marks) {
    for (const [index, attribute] of this.#proof) this.tiles[index].removeAttribute(attribute);
    for (const [index, attribute, value] of marks) this.tiles[index].setAttribute(attribute, value);
    this.#proof = marks;
  }

  /**
   * Bring a tile into the view, without scrolling the page.
   * @param {number} index
   */
  follow(index) {
    const tile = this.tiles[index].getBoundingClientRect();
    const view = this.view.getBoundingClientRect();
    const margin = MARGIN_TILES * tile.width;
    if (tile.left < view.left + margin || tile.right > view.right - margin) {
      this.view.scrollLeft += tile.left - view.left - view.width / 2;
    }
    if (tile.top < view.top + margin || tile.bottom > view.bottom - margin) {
      this.view.scrollTop += tile.top - view.top - view.height / 2;
    }
  }

  #showOverflow() {
    const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } =
      this.view;
    const beyond = {
      left: scrollLeft,
      top: scrollTop,
      right: scrollWidth - clientWidth - scrollLeft,
      bottom: scrollHeight - clientHeight - scrollTop,
    };
    const sides = Object.entries(beyond).filter(([, pixels]) => pixels > 1);
    this.view.dataset.more = sides.map(([side]) => side).join(" ");
  }
}
