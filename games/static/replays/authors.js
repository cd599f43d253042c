// In a team's replay: who made the move that is shown.

const shares = document.getElementById("shares");

/**
 * Mark them on the board and in the team's list, and give their name.
 * @param {import("./screen.js").Screen} screen
 * @param {number} move
 * @param {number | undefined} tile
 */
export function showAuthor(screen, move, tile) {
  if (!shares) return "";
  const letter = shares.dataset.authors?.[move - 1];
  const badge = shares.querySelector(`[data-by="${letter}"]`);
  screen.mark("data-by", tile, letter);
  screen.mark("data-colour", tile, badge?.getAttribute("data-colour") ?? "");
  shares.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const row = badge?.closest("li");
  row?.setAttribute("aria-current", "true");
  return row?.querySelector("bdi")?.textContent ?? "";
}
