// One connection at a time through htmx's socket extension, without its queue or its reconnection:
// both would send moves with no regard to what the server has acknowledged.

import { byId } from "./page.js";

const holder = byId("socket");

/** @type {Element | null} */
let connection = null;
/** @type {WebSocket | null} */
export let socket = null;

export function close() {
  connection = socket = null;
  htmx.swap(holder, "", { swapStyle: "innerHTML", swapDelay: 0, settleDelay: 0 });
}

/** @param {{ opened(): void, heard(reply: string): void, lost(): void }} listener */
export function connect(listener) {
  close();
  const element = document.createElement("div");
  connection = element;
  const lose = () => {
    if (connection !== element) return;
    close();
    listener.lost();
  };
  element.addEventListener("htmx:wsOpen", (event) => {
    if (connection !== element) return;
    socket = /** @type {WebSocket} */ (/** @type {CustomEvent} */ (event).detail.event.target);
    socket.onclose = lose;
    listener.opened();
  });
  element.addEventListener("htmx:wsBeforeMessage", (event) => {
    // A reply's receipt decides whether its fragments are swapped.
    event.preventDefault();
    if (connection === element) listener.heard(/** @type {CustomEvent} */ (event).detail.message);
  });
  element.addEventListener("htmx:wsError", lose);
  element.setAttribute("hx-ext", "ws");
  element.setAttribute("ws-connect", holder.dataset.address ?? "");
  holder.append(element);
  htmx.process(element);
}
