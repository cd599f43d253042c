// Opens the dialog that Share has fetched, and copies its link.

import "../site/copy.js";

document.addEventListener("htmx:load", ({ target: dialog }) => {
  if (!(dialog instanceof HTMLDialogElement) || dialog.id !== "sharing") return;
  if (document.querySelector("#sharing[open]")) return dialog.remove();
  dialog.onclose = () => dialog.remove();
  dialog.showModal();
  const send = document.getElementById("send-link");
  if (!send) return;
  const url = dialog.querySelector("input")?.value;
  // Browsers have this only over HTTPS. It fails when the player closes their list of apps.
  send.hidden = !("share" in navigator);
  send.onclick = () => navigator.share?.({ text: send.dataset.text, url }).catch(() => {});
  document.getElementById("copy-share-link")?.click();
});
