// A custom size is asked for only while that level is chosen.

for (const fields of document.querySelectorAll(".coop-options")) {
  const level = /** @type {HTMLSelectElement} */ (fields.querySelector("[name=level]"));
  const size = /** @type {HTMLElement} */ (fields.querySelector(".coop-size"));
  const follow = () => {
    size.hidden = level.value !== "custom";
  };
  level.addEventListener("change", follow);
  addEventListener("pageshow", follow);
  follow();
}
