// Shows the dates of sweeper_site/dates.py in the viewer's time zone. The browser calls an element
// of our own however it reaches the page, so nothing has to watch the board's swaps.

/** @type {Intl.DateTimeFormatOptions} */
const DAY = { day: "numeric", month: "short" };
/** @type {Intl.DateTimeFormatOptions} */
const CLOCK = { hour: "numeric", minute: "2-digit" };
/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const STYLES = {
  full: { ...DAY, year: "numeric", ...CLOCK },
  short: { ...DAY, ...CLOCK },
  date: { ...DAY, year: "numeric" },
  day: DAY,
  clock: CLOCK,
};

// The page's language, with the order and the clock of the viewer's region if they speak it.
const language = document.documentElement.lang;
const locale = navigator.languages.find((own) => own.startsWith(`${language}-`)) ?? language;
/** Making one takes as long as using it a hundred times.
 * @type {Record<string, Intl.DateTimeFormat>} */
const formats = {};

class LocalTime extends HTMLElement {
  connectedCallback() {
    const { style = "full" } = this.dataset;
    formats[style] ??= new Intl.DateTimeFormat(locale, STYLES[style]);
    this.textContent = formats[style].format(new Date(this.closest("time")?.dateTime ?? ""));
  }
}
customElements.define("local-time", LocalTime);
