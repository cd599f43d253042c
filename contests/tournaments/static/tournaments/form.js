// The form suggests a start in UTC. This moves the suggestion to the browser's time zone.

import "../site/time-zone.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("announce"));
const [day, time, zone] = ["day", "time", "time_zone"].map(
  (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name)),
);

// Back brings the fields as they were left.
const isUntouched = [day, time].every((field) => field.value === field.defaultValue);
if ("ownZone" in zone.dataset && zone.value !== "UTC" && isUntouched) {
  const start = new Date(`${day.value}T${time.value}Z`);
  const onTheWall = new Date(start.getTime() - start.getTimezoneOffset() * 60_000).toISOString();
  [day.value, time.value] = [onTheWall.slice(0, 10), onTheWall.slice(11, 16)];
}
