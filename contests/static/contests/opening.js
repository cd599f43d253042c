/** A contest's first tile is in the middle, which a small screen would not show by itself. */
export function showOpening() {
  const scroller = document.getElementById("scroller");
  scroller?.scrollTo(
    (scroller.scrollWidth - scroller.clientWidth) / 2,
    (scroller.scrollHeight - scroller.clientHeight) / 2,
  );
}
