// Sends the chosen files one by one, since together they can be more than a request holds.

const TIMEOUT_MS = 120_000;

const form = /** @type {HTMLFormElement} */ (document.getElementById("import-form"));
const chooser = /** @type {HTMLInputElement} */ (document.getElementById("replay-file"));
const progress = /** @type {HTMLProgressElement} */ (document.getElementById("import-progress"));
const outcomes = /** @type {HTMLElement} */ (document.getElementById("outcomes"));

/** @param {File} file */
const isTooLarge = (file) => file.size > Number(form.dataset.mostBytes);

/** @param {File} file @param {string} text */
function refuse(file, text = "") {
  const line = Object.assign(document.createElement("li"), { className: "notice small error" });
  const name = Object.assign(document.createElement("strong"), { textContent: file.name });
  line.append(name, " ", text);
  outcomes.append(line);
}

/** @param {File} file */
async function send(file) {
  const body = new FormData(form);
  body.set(chooser.name, file);
  body.set("one_by_one", "");
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(form.action, { method: "POST", body, signal });
  // Its player has been signed out.
  if (response.redirected) location.assign(response.url);
  if (response.redirected || !response.ok) throw new Error(response.statusText);
  outcomes.insertAdjacentHTML("beforeend", await response.text());
}

/** @param {File[]} files */
async function sendAll(files) {
  let hasFailed = false;
  outcomes.replaceChildren();
  Object.assign(progress, { hidden: false, max: files.length, value: 0 });
  for (const file of files) {
    try {
      if (isTooLarge(file)) refuse(file, form.dataset.tooLarge);
      else await send(file);
    } catch {
      hasFailed = true;
      refuse(file, form.dataset.failed);
    }
    progress.value += 1;
  }
  progress.hidden = true;
  // After a failure they stay chosen, for another try.
  if (!hasFailed) form.reset();
  htmx.trigger("#imported", "imports:done");
}

form.addEventListener("submit", (event) => {
  const files = [...(chooser.files ?? [])];
  const isSending = !progress.hidden;
  // One file leads to its game's page.
  if (!isSending && files.length === 1 && !files.some(isTooLarge)) return;
  event.preventDefault();
  if (!isSending) sendAll(files);
});
