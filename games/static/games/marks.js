// What a hint, the coach or a lesson points at on the board. Its words carry the marks.

/** @typedef {[tile: number, attribute: string, value: string]} Mark */

/**
 * Show on the mine counter whether the proof in `words` needs it, and list the marks of the tiles.
 * An alternative has the board to itself while it is unfolded, so two proofs never mix.
 * @param {Element | null} words
 * @returns {Mark[]}
 */
export function readMarks(words) {
  const unfolded = words?.querySelector(".alternative[open]") ?? null;
  const sources = [...(words?.querySelectorAll("[data-mark-tile], [data-marks]") ?? [])].filter(
    (source) => source.closest(".alternative") === unfolded,
  );
  const needsCount = sources.some((source) => source.hasAttribute("data-needs-count"));
  document.getElementById("mines-left")?.toggleAttribute("data-reason", needsCount);
  return sources.flatMap((source) => {
    const { markTile = "", mark = "safe", marks } = /** @type {HTMLElement} */ (source).dataset;
    /** @type {Record<string, Record<string, string>>} */
    const byName = marks ? JSON.parse(marks) : { mark: { [markTile]: mark } };
    return Object.entries(byName).flatMap(([name, tiles]) =>
      Object.entries(tiles).map(
        ([tile, value]) => /** @type {Mark} */ ([Number(tile), `data-${name}`, value]),
      ),
    );
  });
}

/** The tiles that the words name. The numbers of a proof by the mine count are all over the board. */
export const NAMED_TILES = '[data-mark], [data-reason]:not([data-reason=""])';
