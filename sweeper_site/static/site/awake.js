// Keeps the display on, for a page that is watched and never touched.

// A browser gives the lock up whenever the page is hidden. It has one to give only over HTTPS and
// on localhost.
const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
