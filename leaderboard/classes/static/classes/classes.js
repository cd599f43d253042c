// Ticking all of a class, and printing its slips.

for (const form of document.querySelectorAll("form.pupil-list")) {
  const [all, ...boxes] = /** @type {NodeListOf<HTMLInputElement>} */ (
    form.querySelectorAll("[type=checkbox]")
  );
  form.addEventListener("change", ({ target }) => {
    if (target === all) for (const box of boxes) box.checked = all.checked;
    all.checked = boxes.every((box) => box.checked);
  });
}

document.getElementById("print")?.addEventListener("click", () => print());
