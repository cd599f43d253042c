// A lobby's page says when nobody is at it, so that a host who has walked away blocks nobody.

const idleMs = Number(document.getElementById("contest")?.dataset.idleMs);
let touchedAt = Date.now();

const isIdle = () => Date.now() - touchedAt >= idleMs;

// Not pointerdown: the answer could replace a button between its press and its release.
for (const sign of ["pointermove", "click", "keydown", "wheel", "focus"]) {
  addEventListener(sign, () => {
    const wasIdle = isIdle();
    touchedAt = Date.now();
    if (wasIdle) htmx.trigger(document.body, "contest:role");
  });
}

document.addEventListener("htmx:configRequest", (event) => {
  if (isIdle()) /** @type {CustomEvent} */ (event).detail.parameters.idle = "1";
});
