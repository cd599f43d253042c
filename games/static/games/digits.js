// The counters' digits.

/**
 * @param {HTMLElement} display
 * @param {number} value
 */
export function showNumber(display, value) {
  const [words, digits] = display.children;
  if (words.textContent === String(value) && digits.childElementCount) return;
  words.textContent = String(value);
  const glyphs = value < 0 ? `-${String(-value).padStart(2, "0")}` : String(value).padStart(3, "0");
  digits.replaceChildren(
    ...[...glyphs].map((glyph) => {
      const digit = document.createElement("i");
      digit.style.setProperty("--glyph", glyph === "-" ? "10" : glyph);
      return digit;
    }),
  );
}
